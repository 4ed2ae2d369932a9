package pack

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxZipListing is far more bytes than the list of MaxFiles takes.
const maxZipListing = 8 << 20

var errTooManyZipped = fmt.Errorf("the zip holds more than %d files", MaxFiles)

// withZip opens a zip in place. Nothing is ever unpacked to disk.
func withZip(name string, use func(fs.FS) error) error {
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", name, withoutPath(err))
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
	}
	source := &limitedReaderAt{file, maxZipListing}
	archive, err := zip.NewReader(source, size)
	switch {
	case source.left < 0, err == nil && len(archive.File) > MaxFiles:
		return errTooManyZipped
	case err != nil:
		return errors.New("the file is not a zip, or is damaged or cut short")
	}
	source.left = math.MaxInt
	for _, entry := range archive.File {
		// Older tools for Windows write backslashes, and names in the code page of DOS.
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		if !utf8.ValidString(entry.Name) {
			entry.Name, _ = charmap.CodePage437.NewDecoder().String(entry.Name)
		}
		if err := checkEntry(entry); err != nil {
			return err
		}
	}
	// The tar of macOS and Windows lists the top folder too, which archive/zip takes for a bad name inside it.
	archive.File = slices.DeleteFunc(archive.File, isTopFolder)
	return use(archive)
}

func isTopFolder(entry *zip.File) bool { return path.Clean("/"+entry.Name) == "/" }

// checkEntry refuses what archive/zip would silently take for something else.
func checkEntry(entry *zip.File) error {
	const encrypted = 1
	name := entry.Name
	hasUsedName := hasExtension(name, []string{".lua"}) || isAssetFile(name) || strings.EqualFold(path.Base(name), ManifestFile)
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
}

func (r *limitedReaderAt) ReadAt(into []byte, offset int64) (int, error) {
	r.left -= len(into)
	if r.left < 0 {
		return 0, errTooManyZipped
	}
	return r.ReaderAt.ReadAt(into, offset)
}
