package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"
	"time"
)

// withTime gives every file the same time, so that a commit always gives the same bytes.
// It also lists the folders, which would otherwise be read-only.
func withTime(tree fstest.MapFS, when time.Time) fs.FS {
	for _, file := range slices.Collect(maps.Keys(tree)) {
		tree[file].ModTime = when
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: when}
		}
	}
	return tree
}

func tarball(tree fs.FS) ([]byte, error) {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	err := errors.Join(archive.AddFS(tree), archive.Close(), packed.Close())
	return out.Bytes(), err
}

func zipped(tree fs.FS) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := errors.Join(archive.AddFS(tree), archive.Close())
	return out.Bytes(), err
}
