package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// MaxFiles stops a folder that was named by mistake, such as a home
// directory, from being read to its end.
const MaxFiles = 10_000

// walk calls visitDir for each folder before it lists it, and visitFile for
// each regular file with one of the extensions, in any letter case.
//
// It skips names that start with a dot or a hash. With the extension check,
// that leaves out editors' swap, lock and backup files, macOS's ._ files and
// version control. What vanishes while it is read is skipped too.
func walk(fsys fs.FS, extensions []string, visitDir func(dir string), visitFile func(file string) error) error {
	entries := 0
	var walkDir func(dir string) error
	visit := func(name string, entry fs.DirEntry) error {
		if entries++; entries > MaxFiles {
			return fmt.Errorf("the folder holds more than %d files", MaxFiles)
		}
		if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "#") {
			return nil
		}
		wanted := hasExtension(name, extensions)
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 && (wanted || path.Ext(name) == "") {
			target, err := fs.Stat(fsys, name)
			if err != nil {
				return fmt.Errorf("cannot follow the link %s (links must stay inside the folder): %w", name, cause(err))
			}
			mode = target.Mode()
		}
		switch {
		case mode.IsDir():
			return walkDir(name)
		case mode.IsRegular() && wanted:
			return visitFile(name)
		}
		return nil
	}
	walkDir = func(dir string) error {
		visitDir(dir)
		listing, err := fs.ReadDir(fsys, dir)
		if err != nil {
			return fmt.Errorf("cannot list %s: %w", dir, cause(err))
		}
		for _, entry := range listing {
			if err := visit(path.Join(dir, entry.Name()), entry); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	}
	return walkDir(".")
}

func hasExtension(name string, extensions []string) bool {
	for _, extension := range extensions {
		if strings.EqualFold(path.Ext(name), extension) {
			return true
		}
	}
	return false
}

func readFile(fsys fs.FS, name string, limit int) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	defer file.Close()
	return ReadAtMost(file, name, limit)
}

// ReadAtMost refuses a file of more than limit bytes without reading it all.
func ReadAtMost(file io.Reader, name string, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	if len(content) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, limit>>20)
	}
	return content, nil
}
