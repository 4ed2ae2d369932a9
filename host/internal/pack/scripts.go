package pack

import (
	"fmt"
	"io/fs"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

const (
	maxScriptBytes = 4 << 20
	maxScriptTotal = 16 << 20
)

var errScriptsTooLarge = fmt.Errorf("the scripts are larger than %d MiB together", maxScriptTotal>>20)

// Scripts maps slash-separated paths to the bytes of Lua files, and of what is attached to them.
type Scripts map[string][]byte

// Main returns the source of the rules' main.lua, or "" if there is none.
func (s Scripts) Main() string {
	for name, content := range s {
		if strings.EqualFold(name, mainFile) {
			return text.Decode(content)
		}
	}
	return ""
}

// CheckSize applies the limits on a folder to scripts that came from elsewhere, such as a replay.
func (s Scripts) CheckSize() error {
	count, total, attached := 0, 0, 0
	for name, content := range s {
		if script.IsAttached(name) {
			attached += len(content)
			continue
		}
		count++
		total += len(content)
		if len(content) > maxScriptBytes {
			return fmt.Errorf("%.100s is larger than %d MiB", name, maxScriptBytes>>20)
		}
	}
	// The reasons why some files could not be attached take room too.
	if attached > 2*maxAttachmentTotal {
		return fmt.Errorf("the files that the scripts may read are larger than %d MiB together", maxAttachmentTotal>>20)
	}
	if len(s)-count > MaxFiles {
		return fmt.Errorf("the scripts may read more than %d files", MaxFiles)
	}
	if count > MaxFiles {
		return fmt.Errorf("there are more than %d scripts", MaxFiles)
	}
	if total > maxScriptTotal {
		return errScriptsTooLarge
	}
	return nil
}

// ReadScripts reads every Lua file in the folder and below it.
func (f Folder) ReadScripts() (Scripts, error) {
	scripts, _, err := f.readScripts(observeNothing)
	return scripts, err
}

func (f Folder) readScripts(observe observer) (Scripts, []Warning, error) {
	scripts := Scripts{}
	total := 0
	warnings, err := f.walk(observe, func(fsys fs.FS, name string) error {
		if !hasExtension(name, ".lua") {
			return nil
		}
		content, err := readFile(fsys, name, maxScriptBytes)
		if err != nil && isOversizeExport(fsys, name) {
			return nil
		}
		if err != nil {
			return err
		}
		scripts[name] = content
		total += len(content)
		if total > maxScriptTotal {
			total -= scripts.dropLargeExports()
		}
		if total > maxScriptTotal {
			return errScriptsTooLarge
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return scripts, warnings, nil
}
