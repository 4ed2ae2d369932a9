package host

import (
	"errors"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/starter"
)

type newCommand struct {
	Dir  string `arg:"" help:"The folder to write into. It need not exist."`
	Game bool   `help:"Write a small game of your own, and not a mod."`
	Full bool   `help:"Copy the built-in rules, to make them your own."`
}

func (*newCommand) Help() string {
	return `It also writes type definitions, so that an editor with the Lua language server completes the API. It overwrites nothing.

Examples:

  windfall new my-mod
  windfall new my-game --game
  windfall new my-rules --full`
}

func (c *newCommand) Validate() error {
	if c.Dir == "" {
		return errors.New("name a folder, as in: windfall new my-mod")
	}
	if c.Game && c.Full {
		return errors.New("give either --game, for a small game, or --full, for a copy of Windfall's rules")
	}
	return nil
}

func (c *newCommand) Run(env *environment) error {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	var files starter.Files
	var what, flag string
	gameName := pack.GameName(pack.GameFolderName(dir))
	switch {
	case c.Game:
		what = "a game"
		flag = "--scripts"
		files = starter.Game(gameName)
	case c.Full:
		what = "a copy of the rules"
		flag = "--scripts"
		files, err = starter.Rules(env.builtin, gameName)
	default:
		what = "a mod"
		flag = "--mod"
		files, err = starter.Mod(env.builtin, pack.ModName(filepath.Base(dir)))
	}
	if err != nil {
		return err
	}
	if err := files.Create(c.Dir); err != nil {
		return err
	}
	env.print("Wrote " + what + " in " + c.Dir + ". Play it, and edit its main.lua while you do:\n")
	env.print("  windfall --start " + flag + " " + forShell(c.Dir))
	return nil
}

// forShell writes a path so that it can be pasted into a command.
func forShell(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "." + string(filepath.Separator) + path
	}
	switch {
	case regexp.MustCompile(`^[\pL\pN_./:-]+$`).MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
