package export

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"windfall/host/internal/bundle"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
)

// maxProgramBytes is many times the size of Windfall's program. docs/reference/exporting.md states it.
const maxProgramBytes = 512 << 20

var (
	// A browser may have added a number to a download's name, or taken off its gzip.
	downloadName = regexp.MustCompile(`(?i)^` + bundle.ProgramName + `-.*\.(zip|gz|tar)$`)
	programName  = regexp.MustCompile(`^` + bundle.ProgramName + `(\.exe)?$`)

	errNoProgram = errors.New("it is not a download of Windfall, since it has no program called " + bundle.ProgramName)
	errDamaged   = errors.New("it is damaged or cut short")
)

// Programs are the builds of one version of Windfall that a game can be made from. The first is this system's.
type Programs []bundle.Program

// OwnProgram begins with the program that is running.
func OwnProgram(executable string) (Programs, error) {
	program, err := readProgramFile(executable)
	if err != nil {
		return nil, fmt.Errorf("cannot read this program, at %s: %s", executable, text.Cause(err))
	}
	return Programs{program}, nil
}

// AddFrom takes the program of a download, which may have been unpacked, or those of all the downloads in a folder.
// A folder may hold other versions and unfinished downloads too, so one that is of no use is only passed over.
func (p *Programs) AddFrom(place string) (passedOver []error, err error) {
	candidates := []string{place}
	if entries, err := os.ReadDir(place); err == nil {
		candidates = nil
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && (downloadName.MatchString(name) || programName.MatchString(name)) {
				candidates = append(candidates, filepath.Join(place, name))
			}
		}
	}
	for _, candidate := range candidates {
		if err := p.add(candidate); err != nil {
			passedOver = append(passedOver, fmt.Errorf("cannot use %s: %s", candidate, text.Cause(err)))
		}
	}
	switch len(candidates) {
	case 0:
		return nil, fmt.Errorf("%s has no download of Windfall, whose name is like windfall-%s-windows-amd64.zip", place, (*p)[0].Version)
	case len(passedOver):
		return nil, errors.Join(passedOver...)
	}
	return passedOver, nil
}

// add replaces any program for the same system. A download is smaller than a build of one's own, and runs on older CPUs.
func (p *Programs) add(file string) error {
	program, err := readDownload(file)
	if err != nil {
		return err
	}
	// Another version might play the game differently from the check, or not find it at all.
	if own := (*p)[0]; program.Version != own.Version {
		return fmt.Errorf("it is Windfall %s, and this is %s; get the download of the same version", program.Version, own.Version)
	}
	if same := slices.IndexFunc(*p, func(other bundle.Program) bool { return other.System == program.System }); same >= 0 {
		(*p)[same] = program
	} else {
		*p = append(*p, program)
	}
	return nil
}

// readDownload unpacks nothing to disk.
func readDownload(name string) (bundle.Program, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return bundle.Program{}, err
	case !info.Mode().IsRegular():
		return bundle.Program{}, errors.New("it is not a plain file")
	case programName.MatchString(info.Name()):
		return readProgramFile(name)
	}
	file, err := os.Open(name)
	if err != nil {
		return bundle.Program{}, err
	}
	defer file.Close()
	if archive, err := zip.NewReader(file, info.Size()); err == nil {
		return readProgramInZip(archive)
	}
	if unpacked, err := gzip.NewReader(io.NewSectionReader(file, 0, info.Size())); err == nil {
		return readProgramInTar(unpacked)
	}
	return readProgramInTar(file)
}

// isProgram recognises the program at the top of an archive, or in its one folder.
func isProgram(entry string) bool {
	return programName.MatchString(path.Base(entry)) && !strings.HasSuffix(entry, "/") && strings.Count(path.Clean(entry), "/") <= 1
}

func readProgramInZip(archive *zip.Reader) (bundle.Program, error) {
	for _, entry := range archive.File {
		if !isProgram(entry.Name) {
			continue
		}
		content, err := entry.Open()
		if err != nil {
			return bundle.Program{}, err
		}
		defer content.Close()
		return readProgram(content)
	}
	return bundle.Program{}, errNoProgram
}

func readProgramInTar(file io.Reader) (bundle.Program, error) {
	archive := tar.NewReader(file)
	for {
		entry, err := archive.Next()
		switch {
		case err == io.EOF:
			return bundle.Program{}, errNoProgram
		case err != nil:
			return bundle.Program{}, errors.New("it is not a .zip or a .tar.gz, or is damaged or cut short")
		case isProgram(entry.Name):
			program, err := readProgram(archive)
			if err != nil {
				return bundle.Program{}, err
			}
			// The checksum of a gzip is at its very end.
			if _, err := io.Copy(io.Discard, file); err != nil {
				return bundle.Program{}, errDamaged
			}
			return program, nil
		}
	}
}

func readProgramFile(name string) (bundle.Program, error) {
	file, err := os.Open(name)
	if err != nil {
		return bundle.Program{}, err
	}
	defer file.Close()
	return readProgram(file)
}

func readProgram(file io.Reader) (bundle.Program, error) {
	content, err := pack.ReadAtMost(file, "its program", maxProgramBytes)
	if err != nil {
		return bundle.Program{}, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	program, err := bundle.ParseProgram(content)
	if err != nil {
		return bundle.Program{}, errors.New("its program is not a build of Windfall")
	}
	return program, nil
}
