package proofread

import (
	"fmt"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// Advice is added only to an error that no script caught. Scripts never see it,
// so its wording may improve without changing a recorded run.

// AdviceOnGlobal says what to use in place of a global that Lua has and the sandbox lacks.
// The result is empty, or starts with a semicolon.
func AdviceOnGlobal(name string) string {
	switch name {
	case "coroutine":
		return "; a coroutine cannot be saved, so keep a timer or the name of a phase in state, or use a sequence of windfall.timer"
	case "os":
		return "; scripts have no clock, so use game.tick, or add up dt"
	case "io":
		return "; scripts read their files with game.read_text, game.read_json and game.read_csv"
	case "dofile", "loadfile", "package", "module":
		return "; scripts have no files, and get code through require or loadstring"
	case "getfenv", "setfenv":
		return "; the sandbox leaves it out, but load takes an environment as its fourth argument"
	case "debug", "collectgarbage", "gcinfo", "newproxy":
		return "; the sandbox leaves it out"
	}
	return ""
}

// AdviceOnModule suggests what a file meant by a require that found nothing.
// The result is empty, or starts with a semicolon.
func AdviceOnModule(program *script.Program, from *script.File, name string) string {
	if advice := AdviceOnGlobal(name); advice != "" {
		return advice
	}
	if file := program.FileInListedFolder(name); file != nil {
		return fmt.Sprintf("; did you mean %q? %s leaves its folder out of the name", file.ModuleName(), script.ModuleFoldersFile)
	}
	var visible []string
	for _, file := range program.FilesNewestFirst() {
		if file.Code != nil && file != from && (file.Mod == "" || file.Mod == from.Mod) {
			visible = append(visible, file.ModuleName())
		}
	}
	if text.Nearest(name, visible) != "" {
		return text.Suggest(name, visible)
	}
	if from.Mod != "" {
		return "; if it is another mod's, name that under needs in mod.json"
	}
	return ""
}
