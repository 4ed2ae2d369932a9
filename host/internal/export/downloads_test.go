package export

import (
	"bytes"
	"compress/gzip"
	"debug/elf"
	"encoding/binary"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/bundle"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

// stampedProgram returns the least that debug/buildinfo takes for a program of Go's: an ELF file with only the stamp.
func stampedProgram(version, os string) string {
	counted := func(words string) []byte { return append(binary.AppendUvarint(nil, uint64(len(words))), words...) }
	const frame = "0123456789abcdef"
	settings := "path\twindfall\nmod\twindfall\t" + version + "\t\nbuild\tGOOS=" + os + "\nbuild\tGOARCH=arm64\n"
	header := append([]byte("\xff Go buildinf:\x08\x02"), make([]byte, 16)...)
	stamp := slices.Concat(header, counted("go1.26"), counted(frame+settings+frame))

	const start = 128
	var file bytes.Buffer
	binary.Write(&file, binary.LittleEndian, elf.Header64{
		Ident: [16]byte{0x7F, 'E', 'L', 'F', 2, 1, 1}, Version: 1, Phoff: 64, Ehsize: 64, Phentsize: 56, Phnum: 1,
	})
	binary.Write(&file, binary.LittleEndian, elf.Prog64{
		Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_W), Off: start, Vaddr: start, Filesz: uint64(len(stamp)), Memsz: uint64(len(stamp)),
	})
	file.Write(make([]byte, start-file.Len()))
	return file.String() + string(stamp)
}

func tarball(t *testing.T, pathsAndContents ...string) string {
	content, err := bundle.PlainFiles(testkit.Files(pathsAndContents...)).Tarball(time.Now())
	testkit.Must(t, err)
	return string(content)
}

func ownProgram(t *testing.T) Programs {
	dir := testkit.WriteAll(t, t.TempDir(), "renamed", stampedProgram("v1.2.0", "linux"))
	programs, err := OwnProgram(filepath.Join(dir, "renamed"))
	testkit.Must(t, err)
	return programs
}

func systemsOf(programs Programs) string {
	var names []string
	for _, program := range programs {
		names = append(names, program.System.String())
	}
	return strings.Join(names, " ")
}

func TestADownloadIsReadAsABrowserLeavesIt(t *testing.T) {
	program := stampedProgram("v1.2.0", "darwin")
	packed := tarball(t, "windfall-v1.2.0/START.txt", "", "windfall-v1.2.0/docs/windfall", "no program", "windfall-v1.2.0/windfall", program)
	reader, err := gzip.NewReader(strings.NewReader(packed))
	testkit.Must(t, err)
	plainTar, err := io.ReadAll(reader)
	testkit.Must(t, err)

	for name, content := range map[string]string{
		"windfall-v1.2.0-macos-arm64.tar.gz":     packed,
		"windfall-v1.2.0-macos-arm64.tar (1).gz": packed,
		"windfall-v1.2.0-macos-arm64.tar":        string(plainTar),
		"windfall-v1.2.0-macos-arm64 (1).ZIP":    testkit.Zip(t, "windfall/", "", "windfall/windfall.exe", program),
		"windfall":                               program,
	} {
		dir := testkit.WriteAll(t, t.TempDir(), name, content, "holiday.zip", "")
		for _, place := range []string{dir, filepath.Join(dir, name)} {
			programs := ownProgram(t)
			passedOver, err := programs.AddFrom(place)
			if err != nil || len(passedOver) > 0 || systemsOf(programs) != "linux-arm64 macos-arm64" || string(programs[1].Content) != program {
				t.Errorf("%s gave %s, %v and %v", place, systemsOf(programs), passedOver, err)
			}
		}
	}
}

func TestAFolderOfDownloadsMayHaveOthers(t *testing.T) {
	forLinux := stampedProgram("v1.2.0", "linux") + "of the download"
	dir := testkit.WriteAll(t, t.TempDir(),
		"windfall-v1.1.0-macos-arm64.tar.gz", tarball(t, "w/windfall", stampedProgram("v1.1.0", "darwin")),
		"windfall-v1.2.0-linux-arm64.tar.gz", tarball(t, "w/windfall", forLinux),
		"windfall-v1.2.0-windows-arm64.zip", testkit.Zip(t, "w/windfall.exe", stampedProgram("v1.2.0", "windows")),
	)
	programs := ownProgram(t)
	passedOver, err := programs.AddFrom(dir)
	testkit.Must(t, err)
	if systemsOf(programs) != "linux-arm64 windows-arm64" || string(programs[0].Content) != forLinux || len(passedOver) != 1 {
		t.Fatalf("got %s, and passed over %v", systemsOf(programs), passedOver)
	}
	testkit.WantError(t, passedOver[0], "v1.1.0-macos-arm64.tar.gz: it is Windfall v1.1.0, and this is v1.2.0")
}

func TestABadDownloadIsRefusedWithItsCause(t *testing.T) {
	program := stampedProgram("v1.2.0", "darwin")
	whole, zipped := tarball(t, "w/windfall", program), testkit.Zip(t, "w/windfall", program)
	for content, want := range map[string]string{
		tarball(t, "w/windfall", stampedProgram("v1.3.0", "darwin")): "get the download of the same version",
		testkit.Zip(t, "windfall-main/main.go", ""):                  "has no program called windfall",
		tarball(t, "w/windfall", "a script"):                         "is not a build of Windfall",
		whole[:len(whole)-4]:                                         "damaged or cut short",
		zipped[:len(zipped)/2]:                                       "damaged or cut short",
		"<html>Not found</html>":                                     "is not a .zip or a .tar.gz",
	} {
		dir := testkit.WriteAll(t, t.TempDir(), "download", content)
		programs := ownProgram(t)
		_, err := programs.AddFrom(filepath.Join(dir, "download"))
		testkit.WantError(t, err, "cannot use", want)
	}
	programs := ownProgram(t)
	_, err := programs.AddFrom(t.TempDir())
	testkit.WantError(t, err, "has no download of Windfall", "windfall-v1.2.0-windows-amd64.zip")
	manual.WantLimit(t, "export-program-mib", maxProgramBytes>>20)
}
