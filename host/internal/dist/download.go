package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/template"
	"time"

	"windfall/host/internal/bundle"
)

const (
	iconFile = "assets/icon@4x.png"
	// contributorsPages are of no use without the source, so the downloads leave them out.
	contributorsPages = "docs/dev/"
)

//go:embed start.txt
var startTemplate string

// download returns a target's archive, and its name.
func download(t target) (name string, content []byte, err error) {
	program, err := t.build()
	if err != nil {
		return "", nil, err
	}
	files, err := besideTheProgram(t, program.Version)
	if err != nil {
		return "", nil, err
	}
	extension, archive := ".tar.gz", bundle.Files.Tarball
	if t.OS == "windows" {
		extension, archive = ".zip", bundle.Files.Zip
		program.Content, err = withIcon(program, files[iconFile].Content)
		if err != nil {
			return "", nil, err
		}
	}
	files[t.ProgramFile(bundle.ProgramName)] = bundle.File{Content: program.Content, IsExecutable: true}

	modified := program.Committed
	if modified.IsZero() {
		modified = time.Now()
	}
	// All is in one folder of the archive's name, so that unpacking a new version spares the edits in an old one.
	name = fmt.Sprintf("%s-%s-%s", bundle.ProgramName, program.Version, t)
	content, err = archive(files.Inside(name), modified)
	return name + extension, content, err
}

func withIcon(program bundle.Program, iconPNG []byte) ([]byte, error) {
	icon, err := png.Decode(bytes.NewReader(iconPNG))
	if err != nil {
		return nil, err
	}
	return bundle.WithResources(program.Content, bundle.Label{Title: "Windfall", Version: program.Version, Icon: icon})
}

// besideTheProgram returns what the program embeds, the examples, the manual, the start notes and the licence notices.
func besideTheProgram(t target, version string) (bundle.Files, error) {
	embedded, err := t.goTool("list", "-f", `{{join .EmbedFiles "\n"}}`, ".")
	if err != nil {
		return nil, err
	}
	examples, err := filesIn("examples")
	if err != nil {
		return nil, err
	}
	manual, err := filesIn("docs")
	if err != nil {
		return nil, err
	}
	manual = slices.DeleteFunc(manual, func(path string) bool { return strings.HasPrefix(path, contributorsPages) })
	contents := map[string][]byte{}
	for _, path := range slices.Concat(strings.Split(embedded, "\n"), examples, manual) {
		contents[path], err = os.ReadFile(path)
		if err != nil {
			return nil, err
		}
	}

	var start strings.Builder
	notes := template.Must(template.New("").Parse(startTemplate))
	if err := notes.Execute(&start, map[string]string{"OS": t.OS, "Version": version}); err != nil {
		return nil, err
	}
	files := bundle.PlainFiles(contents)
	files[bundle.StartFile] = t.TextFile(start.String())
	files[bundle.NoticesFile] = t.TextFile(bundle.Notices())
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
