package pack

import (
	"errors"
	"io/fs"
	"path/filepath"
)

var errLeadsOut = errors.New("a link leads out, and links must stay inside the folder")

// diskFS follows every link that ends inside a folder, and no other.
// By itself, os.Root refuses an absolute link, wherever that leads.
type diskFS struct {
	// root comes from an os.Root. Every read goes through it, so none can leave the folder.
	root fs.FS
	dir  string
}

func (d diskFS) Open(name string) (fs.File, error) { return followLinks(d, name, fs.FS.Open) }

func (d diskFS) Stat(name string) (fs.FileInfo, error) { return followLinks(d, name, fs.Stat) }

// followLinks tries an operation on a name and, if that is refused, on what the name leads to.
func followLinks[T any](d diskFS, name string, operation func(fs.FS, string) (T, error)) (T, error) {
	result, refusal := operation(d.root, name)
	if refusal == nil || errors.Is(refusal, fs.ErrNotExist) {
		return result, refusal
	}
	inside, err := pathInside(d.dir, filepath.Join(d.dir, name))
	if errors.Is(err, errLeadsOut) {
		return result, err
	}
	if err != nil {
		return result, refusal
	}
	return operation(d.root, filepath.ToSlash(inside))
}

// pathInside returns the way from a folder to what a path leads to, or errLeadsOut.
func pathInside(dir, path string) (string, error) {
	top, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	inside, err := filepath.Rel(top, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", errLeadsOut
	}
	return inside, nil
}
