package pack

import (
	"fmt"
	"io/fs"
)

const (
	maxScriptBytes = 4 << 20
	maxScriptTotal = 16 << 20
)

// Scripts maps slash-separated paths to the bytes of Lua files.
type Scripts map[string][]byte

// ReadScripts reads every Lua file in the folder and below it.
func (f Folder) ReadScripts() (Scripts, error) { return f.readScripts(func(string) {}) }

func (f Folder) readScripts(visitDir func(dir string)) (Scripts, error) {
	scripts, total := Scripts{}, 0
	err := f.with(func(fsys fs.FS) error {
		return walk(fsys, []string{".lua"}, visitDir, func(name string) error {
			content, err := readFile(fsys, name, maxScriptBytes)
			if err != nil {
				return err
			}
			if total += len(content); total > maxScriptTotal {
				return fmt.Errorf("the scripts are larger than %d MiB together", maxScriptTotal>>20)
			}
			scripts[name] = content
			return nil
		})
	})
	if err != nil {
		return nil, fmt.Errorf("reading the rules: %w", err)
	}
	return scripts, nil
}
