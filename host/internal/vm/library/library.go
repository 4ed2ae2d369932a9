// Package library has the modules in Lua that come with the host, such as windfall.timer.
//
// A replay does not record them, and its states have their closures and tables. So only their comments may ever change.
package library

import (
	"embed"
	"io/fs"
)

// Folder is what the names of the modules begin with.
const Folder = "windfall"

// A built-in function that writes for a task has that in the variable TaskVariable. Only the making of a task sets its TaskField.
const TaskVariable, TaskField = "task", "steps"

//go:embed windfall
var sources embed.FS

// Files returns the source of each module, by its path.
func Files() map[string][]byte {
	// Reading what is embedded cannot fail.
	paths, _ := fs.Glob(sources, Folder+"/*.lua")
	files := map[string][]byte{}
	for _, path := range paths {
		files[path], _ = sources.ReadFile(path)
	}
	return files
}
