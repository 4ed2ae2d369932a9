package pack

import (
	"fmt"
	"io"
	"io/fs"
)

func readFile(fsys fs.FS, name string, limit int) ([]byte, error) {
	file, err := openPlainFile(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAtMost(file, name, limit)
}

func openPlainFile(fsys fs.FS, name string) (fs.File, error) {
	// Opening a pipe could wait for ever.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
	}
	return file, nil
}

// ReadAtMost refuses a file of more than limit bytes without reading it all.
func ReadAtMost(file io.Reader, name string, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
	}
	if len(content) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, limit>>20)
	}
	return content, nil
}
