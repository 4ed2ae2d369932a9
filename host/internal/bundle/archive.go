package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"time"
)

// An archive has its files in order and gives them all one time, so the same files always give the same bytes.

// Tarball returns the files as a .tar.gz.
func (f Files) Tarball(modified time.Time) ([]byte, error) {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file := f[name]
		header := &tar.Header{Name: name, Size: int64(len(file.Content)), Mode: int64(file.Mode()), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.Content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), packed.Close())
	return out.Bytes(), err
}

// Zip returns the files as a .zip.
func (f Files) Zip(modified time.Time) ([]byte, error) { return f.ZipAfter(nil, modified) }

// ZipAfter returns a program with the files after it. A zip is read from its end, so the result is both.
func (f Files) ZipAfter(program []byte, modified time.Time) ([]byte, error) {
	out := bytes.NewBuffer(slices.Clone(program))
	archive := zip.NewWriter(out)
	archive.SetOffset(int64(len(program)))
	checksums := map[string]uint32{}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f[name].Mode())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f[name].Content); err != nil {
			return nil, err
		}
		checksums[name] = crc32.ChecksumIEEE(f[name].Content)
	}
	err := errors.Join(archive.SetComment(zipComment(checksums)), archive.Close())
	return out.Bytes(), err
}

// zipComment sums up a zip's files. Other tools keep a comment when they change a zip, so a fixed one would prove nothing.
func zipComment(checksums map[string]uint32) string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(checksums)) {
		fmt.Fprintf(sum, "%08x %q\n", checksums[name], name)
	}
	return fmt.Sprintf("Zipped by Windfall (%.8x)", sum.Sum(nil))
}

// IsOwnZip reports whether a file is a zip that Zip made, and that has not been changed since.
func IsOwnZip(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	checksums := map[string]uint32{}
	for _, entry := range archive.File {
		checksums[entry.Name] = entry.CRC32
	}
	return archive.Comment == zipComment(checksums)
}
