package rules

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

const folderList = `-- "view" is not listed.
	return { "Lib", "content" }`

func TestAListedFolderIsLeftOutOfModuleNames(t *testing.T) {
	var out Output
	_, _, err := Start(vmtest.Program(`print(require "timer", require "perks", require "perks.wind", require "view.hud", (pcall(require, "lib.timer")))`,
		script.ModuleFoldersFile, folderList,
		"lib/timer.lua", `return "timer"`, "view/hud.lua", `return "hud"`,
		"content/perks/init.lua", `return "perks"`, "content/perks/wind.lua", `return "wind"`,
		// A mod may have the name of a listed folder, or such a folder of its own.
		"[lib] main.lua", `return "a mod"`, "[lib] timer.lua", `return "lib's " .. require "timer"`,
		"[b] main.lua", `print(require "timer", require "rules.timer", require "lib", require "lib.timer", require "content.perks", require "perks")`,
		"[b] content/perks.lua", `return "b's"`,
	), Setup{}, &out)
	testkit.Must(t, err)
	wantLines(t, out, "timer\tperks\twind\thud\tfalse", "timer\ttimer\ta mod\tlib's timer\tb's\tperks")
}

func TestMistakesWithListedFoldersAreExplained(t *testing.T) {
	for _, c := range []struct{ main, file, source, want string }{
		{`require "lib.timer"`, "lib/timer.lua", "", `did you mean "timer"? module_folders.lua leaves its folder out`},
		{`require "timre"`, "lib/timer.lua", "", `did you mean "timer"?`},
		{`function later() require "timer" end`, "lib/timer.lua", "x =", "lib/timer.lua:1: syntax"},
		{`require "kinds"`, "kinds.lua", "", "content/kinds.lua and kinds.lua are both the module 'kinds'"},
		{`require "kinds"`, script.ModuleFoldersFile, "return {", "module_folders.lua:1: syntax"},
	} {
		_, _, err := Start(vmtest.Program(c.main, script.ModuleFoldersFile, folderList, "content/kinds.lua", "", c.file, c.source), Setup{}, nil)
		testkit.WantError(t, err, c.want)
	}
}
