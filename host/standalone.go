package host

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"windfall/host/internal/app"
	"windfall/host/internal/bundle"
	"windfall/host/internal/export"
)

// An exported game is this same program. These are the ways in which it differs.

// programName is what the user types.
func (env *environment) programName() string {
	if env.standalone != nil {
		return env.standalone.Program
	}
	return bundle.ProgramName
}

// title is the program's name in a sentence, and on a window that has no game yet.
func (env *environment) title() string {
	if env.standalone != nil {
		return env.standalone.Title
	}
	return "Windfall"
}

func (env *environment) packaging() app.Packaging {
	if game := env.standalone; game != nil {
		return app.Packaging{IsExported: true, NoTools: game.NoTools, NoRewind: game.NoRewind}
	}
	return app.Packaging{}
}

// renameCommandLine puts an exported game's name in the help.
// It leaves out the commands that would make mods and games of Windfall's, and not of this game's.
func renameCommandLine(model *kong.Application, game *export.Standalone) {
	model.Name = game.Program
	model.Help = strings.TrimSpace(game.Title+" "+game.Version) + ". With no arguments, it opens the game."
	model.Children = slices.DeleteFunc(model.Children, func(command *kong.Node) bool {
		return command.Name == "new" || command.Name == "export"
	})
	for _, command := range model.Children {
		command.Detail = strings.ReplaceAll(command.Detail, "  "+bundle.ProgramName+" ", "  "+forShell(game.Program)+" ")
	}
}
