package bundle

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"windfall/host/internal/testkit"
)

func sample() Files {
	return Files{"run": {Content: []byte("a program"), IsExecutable: true}, "docs/été.txt": {Content: []byte("words")}}.Inside("my game")
}

func someTime() time.Time { return time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC) }

func TestTheSystemsToolsUnpackAnArchiveWithItsModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	afterProgram := func(f Files, modified time.Time) ([]byte, error) {
		return f.ZipAfter([]byte("\x7fELF and more"), modified)
	}
	for name, c := range map[string]struct {
		archive    func(Files, time.Time) ([]byte, error)
		tool, flag string
	}{
		"tarball":             {Files.Tarball, "tar", "-xf"},
		"zip":                 {Files.Zip, "unzip", "-q"},
		"zip after a program": {afterProgram, "unzip", "-q"},
	} {
		t.Run(name, func(t *testing.T) {
			content, err := c.archive(sample(), someTime())
			testkit.Must(t, err)
			if again, _ := c.archive(sample(), someTime()); !bytes.Equal(again, content) {
				t.Error("the same files gave other bytes")
			}
			unpack := exec.Command(testkit.Tool(t, c.tool), c.flag, "archive")
			unpack.Dir = testkit.WriteAll(t, t.TempDir(), "archive", string(content))
			unpack.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
			if output, err := unpack.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			for path, want := range sample() {
				got, err := os.ReadFile(filepath.Join(unpack.Dir, path))
				testkit.Must(t, err)
				info, err := os.Stat(filepath.Join(unpack.Dir, path))
				testkit.Must(t, err)
				if !bytes.Equal(got, want.Content) || (info.Mode()&0o100 != 0) != want.IsExecutable {
					t.Errorf("%s has %q, and the mode %v", path, got, info.Mode())
				}
			}
		})
	}
}

func TestAZipIsOwnUntilItIsChanged(t *testing.T) {
	own, err := sample().Zip(someTime())
	testkit.Must(t, err)

	// This adds a file as an archiver does, which keeps the comment.
	reader, err := zip.NewReader(bytes.NewReader(own), int64(len(own)))
	testkit.Must(t, err)
	var changed bytes.Buffer
	writer := zip.NewWriter(&changed)
	for _, entry := range reader.File {
		testkit.Must(t, writer.Copy(entry))
	}
	_, err = writer.Create("my game/manual.pdf")
	testkit.Must(t, err)
	testkit.Must(t, writer.SetComment(reader.Comment))
	testkit.Must(t, writer.Close())

	dir := testkit.WriteAll(t, t.TempDir(), "own", string(own), "changed", changed.String(), "foreign", testkit.Zip(t, "a", ""), "text", "words")
	for _, name := range []string{"own", "changed", "foreign", "text", "missing"} {
		if got := IsOwnZip(filepath.Join(dir, name)); got != (name == "own") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
