package export

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"windfall/host/internal/bundle"
)

// recordFile says what an export wrote into a folder, so that the next one replaces those files and no others.
const recordFile = ".windfall-export"

// record maps slash-separated paths to the SHA-256 of what was written. After a failure, a path may have two.
type record map[string][]string

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// folder is one on disk, and the files that it should have.
type folder struct {
	dir   string
	files bundle.Files
}

func (f folder) pathOf(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// readRecord fails for a folder that has files and no record, which may well be the game's source.
func (f folder) readRecord() (record, error) {
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return record{}, nil
	}
	if err != nil {
		return nil, cannotWrite(f.dir, err)
	}
	var written record
	content, err := os.ReadFile(f.pathOf(recordFile))
	if err != nil || json.Unmarshal(content, &written) != nil || written == nil {
		return nil, inTheWay(f.dir)
	}
	return written, nil
}

// checkOwn fails if there is a file of that name, and it is not as an export wrote it.
func (f folder) checkOwn(written record, name string) error {
	return checkTarget(f.pathOf(name), func(path string) bool {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		sum := sha256.New()
		_, err = io.Copy(sum, file)
		return err == nil && slices.Contains(written[name], fmt.Sprintf("%x", sum.Sum(nil)))
	})
}

func (f folder) checkTargets() error {
	written, err := f.readRecord()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if err := f.checkOwn(written, name); err != nil {
			return err
		}
	}
	return nil
}

// write takes it that checkTargets has passed.
func (f folder) write() error {
	before, err := f.readRecord()
	if err != nil {
		return err
	}
	// The record has both versions meanwhile, so that an export which fails halfway can be run again.
	meanwhile, after := maps.Clone(before), record{}
	for name, file := range f.files {
		after[name] = []string{checksum(file.Content)}
		meanwhile[name] = slices.Concat(before[name], after[name])
	}
	if err := f.writeRecord(meanwhile); err != nil {
		return err
	}
	for name := range before {
		if after[name] == nil {
			f.removeIfOwn(before, name)
		}
	}
	for name, file := range f.files {
		if err := writeWhole(f.pathOf(name), file); err != nil {
			return err
		}
	}
	return f.writeRecord(after)
}

// removeIfOwn removes a file that the game no longer has. One that cannot be removed does no harm.
func (f folder) removeIfOwn(written record, name string) {
	if filepath.IsLocal(name) && f.checkOwn(written, name) == nil {
		_ = os.Remove(f.pathOf(name))
	}
}

func (f folder) writeRecord(written record) error {
	content, err := json.MarshalIndent(written, "", "  ")
	if err != nil {
		return err
	}
	return writeWhole(f.pathOf(recordFile), bundle.File{Content: content})
}
