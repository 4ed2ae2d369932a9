package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing/fstest"
	"text/template"
)

//go:embed start.txt
var startTemplate string

// download returns a target's archive, and its name.
func download(t target) (name string, content []byte, err error) {
	b, err := t.build()
	if err != nil {
		return "", nil, err
	}
	files, err := besideTheProgram(t, b.version)
	if err != nil {
		return "", nil, err
	}
	program := "windfall"
	extension, archive := ".tar.gz", tarball
	if t.os == "windows" {
		program = "windfall.exe"
		extension, archive = ".zip", zipped
		b.program, err = withResources(b, files[iconFile])
		if err != nil {
			return "", nil, err
		}
	}

	// All is in one folder of the archive's name, so that unpacking a new version spares the edits in an old one.
	name = fmt.Sprintf("windfall-%s-%s", b.version, t)
	tree := fstest.MapFS{name + "/" + program: {Data: b.program, Mode: 0o755}}
	for path, content := range files {
		tree[name+"/"+path] = &fstest.MapFile{Data: content, Mode: 0o644}
	}
	content, err = archive(withTime(tree, b.committed))
	return name + extension, content, err
}

// besideTheProgram returns what the program embeds, the examples, the manual, the start notes and the licence notices.
func besideTheProgram(t target, version string) (map[string][]byte, error) {
	embedded, err := t.goTool("list", "-f", `{{join .EmbedFiles "\n"}}`, ".")
	if err != nil {
		return nil, err
	}
	examples, err := filesIn("examples")
	if err != nil {
		return nil, err
	}
	manual, _ := fs.Glob(os.DirFS("."), "docs/*.md") // The patterns are valid.
	plots, _ := fs.Glob(os.DirFS("."), "docs/*.svg")
	files := map[string][]byte{}
	for _, path := range slices.Concat(strings.Split(embedded, "\n"), examples, manual, plots) {
		files[path], err = os.ReadFile(path)
		if err != nil {
			return nil, err
		}
	}

	var start strings.Builder
	notes := template.Must(template.New("").Parse(startTemplate))
	if err := notes.Execute(&start, map[string]string{"OS": t.os, "Version": version}); err != nil {
		return nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return nil, err
	}
	for path, words := range map[string]string{"START.txt": start.String(), "NOTICES.txt": notices} {
		if t.os == "windows" {
			words = strings.ReplaceAll(words, "\n", "\r\n")
		}
		files[path] = []byte(words)
	}
	return files, nil
}

// filesIn lists the files in a folder and below it. Like go:embed, it leaves out hidden ones, such as an editor's.
func filesIn(folder string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS("."), folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(path, "/.") {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}
