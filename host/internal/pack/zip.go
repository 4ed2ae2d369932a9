package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxZipListing is far more bytes than the list of MaxFiles takes.
const maxZipListing = 8 << 20

var errTooManyZipped = fmt.Errorf("the zip holds more than %d files", MaxFiles)

// withZip opens a zip for one use.
func withZip(name string, use func(fs.FS) error) error { return (&zipFile{name: name}).with(use) }

// zipFile reads a zip in place. Nothing is ever unpacked to disk. It remembers the zip's list of
// files, but keeps the zip open only while that is read, since Windows cannot replace an open file.
// Several goroutines may use it at once.
type zipFile struct {
	name string

	mutex sync.Mutex
	// file is open while there are users.
	file  *os.File
	users int
	// listing is the zip's list of files, and listed is how the zip stood when it was listed.
	listing *zip.Reader
	listed  fs.FileInfo
}

func (z *zipFile) with(use func(fs.FS) error) error {
	listing, err := z.acquire()
	if err != nil {
		return err
	}
	defer z.release()
	return use(listing)
}

func (z *zipFile) acquire() (*zip.Reader, error) {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	if z.users == 0 {
		var err error
		z.file, err = os.Open(z.name)
		if err != nil {
			return nil, fmt.Errorf("cannot open %s: %w", z.name, withoutPath(err))
		}
		if err := z.updateListing(); err != nil {
			z.file.Close()
			return nil, err
		}
	}
	z.users++
	return z.listing, nil
}

func (z *zipFile) release() {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.users--
	if z.users == 0 {
		z.file.Close()
	}
}

// updateListing lists the open zip, unless it is the one that was listed last.
func (z *zipFile) updateListing() error {
	info, err := z.file.Stat()
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", z.name, withoutPath(err))
	}
	if z.listing != nil && os.SameFile(info, z.listed) && stampOf(info) == stampOf(z.listed) {
		return nil
	}
	z.listed = info
	z.listing, err = listZip(z, info.Size())
	return err
}

// ReadAt lets the listing read from whichever handle is open.
func (z *zipFile) ReadAt(into []byte, offset int64) (int, error) { return z.file.ReadAt(into, offset) }

func listZip(file io.ReaderAt, size int64) (*zip.Reader, error) {
	source := &limitedReaderAt{ReaderAt: file, left: maxZipListing}
	archive, err := zip.NewReader(source, size)
	switch {
	case source.left < 0, err == nil && len(archive.File) > MaxFiles:
		return nil, errTooManyZipped
	case err != nil:
		return nil, explainBadZip(file)
	}
	source.unlimited = true
	for _, entry := range archive.File {
		// Older tools for Windows write backslashes, and names in the code page of DOS.
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		if !utf8.ValidString(entry.Name) {
			entry.Name, _ = charmap.CodePage437.NewDecoder().String(entry.Name)
		}
		if err := checkEntry(entry); err != nil {
			return nil, err
		}
	}
	// The tar of macOS and Windows lists the top folder too, which archive/zip takes for a bad name inside it.
	archive.File = slices.DeleteFunc(archive.File, isTopFolder)
	return archive, nil
}

// explainBadZip looks for another kind of archive. Without -a, tar writes its own format whatever the name.
func explainBadZip(file io.ReaderAt) error {
	start := make([]byte, 1024)
	length, _ := file.ReadAt(start, 0) // What cannot be read is of no known format.
	if found := formatOf(start[:length]); found != "" && !bytes.HasPrefix(start, []byte("PK")) {
		return fmt.Errorf("the file is not a zip, but %s with the wrong extension", found)
	}
	return errors.New("the file is not a zip, or is damaged or cut short")
}

func isTopFolder(entry *zip.File) bool { return path.Clean("/"+entry.Name) == "/" }

// checkEntry refuses what archive/zip would silently take for something else.
func checkEntry(entry *zip.File) error {
	const encrypted = 1
	name := entry.Name
	hasUsedName := hasExtension(name, ".lua") || isAssetFile(name) ||
		strings.EqualFold(path.Base(name), ManifestFile) || strings.EqualFold(path.Base(name), NumbersFile)
	isUsed := hasUsedName && !slices.ContainsFunc(strings.Split(path.Clean(name), "/"), isHidden)
	goesUp := slices.Contains(strings.Split(name, "/"), "..")
	isAbsolute := len(name) > 1 && (name[0] == '/' || strings.HasPrefix(name[1:], ":/"))
	switch {
	case goesUp || isAbsolute:
		return fmt.Errorf("the zip holds %.100q, which leads out of it", name)
	case isUsed && entry.Mode()&fs.ModeSymlink != 0:
		return fmt.Errorf("%.100s is a link, and a zip must hold the file itself", name)
	case isUsed && entry.Flags&encrypted != 0:
		return errors.New("the zip has a password; zip it again without one")
	}
	return nil
}

// limitedReaderAt fails once a number of bytes have been read, so that a huge listing is never held in memory.
type limitedReaderAt struct {
	io.ReaderAt
	left int
	// unlimited is set once the listing is read. Nothing is counted after that, so reads may overlap.
	unlimited bool
}

func (r *limitedReaderAt) ReadAt(into []byte, offset int64) (int, error) {
	if !r.unlimited {
		r.left -= len(into)
	}
	if r.left < 0 {
		return 0, errTooManyZipped
	}
	return r.ReaderAt.ReadAt(into, offset)
}
