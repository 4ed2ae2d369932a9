// Package bundle has what Windfall's downloads and exported games are both made of:
// a program for some system, the files beside it, and the archive around them.
package bundle

import (
	_ "embed"
	"io/fs"
	"path"
	"strings"
)

// These are the texts that go beside every program.
const (
	StartFile   = "START.txt"
	NoticesFile = "NOTICES.txt"
)

// notices covers all that goes into the program on any system. To write the file again, run make notices.
//
//go:embed notices.txt
var notices string

// Notices returns the licences of Go, the fonts and the libraries.
func Notices() string { return notices }

// File is one to be written or archived.
type File struct {
	Content      []byte
	IsExecutable bool
}

// Mode returns the file's permissions.
func (f File) Mode() fs.FileMode {
	if f.IsExecutable {
		return 0o755
	}
	return 0o644
}

// Files are keyed by slash-separated paths.
type Files map[string]File

// PlainFiles returns files that are not executable.
func PlainFiles(contents map[string][]byte) Files {
	files := Files{}
	for name, content := range contents {
		files[name] = File{Content: content}
	}
	return files
}

// Inside returns the same files, in a folder.
func (f Files) Inside(folder string) Files {
	moved := Files{}
	for name, file := range f {
		moved[path.Join(folder, name)] = file
	}
	return moved
}

// System is an operating system and a CPU, as Go names them.
type System struct{ OS, Arch string }

// String returns the name that the system has in the names of archives.
func (s System) String() string { return strings.Replace(s.OS, "darwin", "macos", 1) + "-" + s.Arch }

// ProgramFile returns the name of a program's file.
func (s System) ProgramFile(name string) string {
	if s.OS == "windows" {
		return name + ".exe"
	}
	return name
}

// TextFile returns some words, with the system's line endings.
func (s System) TextFile(words string) File {
	if s.OS == "windows" {
		words = strings.ReplaceAll(words, "\n", "\r\n")
	}
	return File{Content: []byte(words)}
}
