package host

import (
	"errors"
	"path/filepath"
	"strings"

	"windfall/host/internal/export"
	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
)

type exportCommand struct {
	Game     string   `arg:"" help:"The game or the mod: a folder, a .zip or a .lua file."`
	Mod      []string `placeholder:"PATH" sep:"none" help:"A mod to build into the game. Repeat it for more; later ones win."`
	Out      string   `placeholder:"DIR" default:"exported" help:"The folder to write into. Default: exported."`
	From     []string `placeholder:"PATH" sep:"none" help:"Make the game for another system too, from Windfall's download for that: the archive, or a folder of them. Repeat it for more."`
	NoTools  bool     `help:"Leave out the console, the state tree and the other tools for modders."`
	NoRewind bool     `help:"Leave out rewinding, the loop, the timeline and slow motion. Replays keep theirs."`
	checkFirstFlags
}

func (*exportCommand) Help() string {
	return `It checks the game, and then writes OUT/NAME/ for this system and a zip for each system. NAME is the one in game.json. A mod becomes a game of its name: the rules, with that mod always on. It replaces only what an earlier export wrote, and downloads nothing.

Examples:

  windfall export my-game
  windfall export my-mod
  windfall export my-game --out release --no-tools --no-rewind
  windfall export my-game --from ~/Downloads`
}

func (c *exportCommand) Validate() error {
	if c.Game == "" || c.Out == "" {
		return errors.New("name the game and a folder for it, as in: windfall export my-game --out release")
	}
	return c.asCheck().Validate()
}

func (c *exportCommand) Run(env *environment) error {
	sources, namesake, err := c.findSources(env)
	if err != nil {
		return err
	}
	reading := env.read(sources)
	if reading.Err != nil {
		return reading.Err
	}
	game, err := export.NewGame(sources, reading, namesake)
	if err != nil {
		return err
	}
	game.NoTools = c.NoTools
	game.NoRewind = c.NoRewind
	programs, err := c.findPrograms(env)
	if err != nil {
		return err
	}
	output, err := export.Prepare(game, programs, c.Out)
	if err != nil {
		return err
	}
	checked, err := c.checkFirst(env, reading, game.Contents)
	if err != nil {
		return err
	}
	if err := output.Write(); err != nil {
		return err
	}
	return c.printResult(env, game, output, checked)
}

// findSources also returns the path of the mod that is being exported, or "" for a game.
func (c *exportCommand) findSources(env *environment) (sources pack.Sources, namesake string, err error) {
	path := pack.ModPath(c.Game)
	// A main.lua would otherwise become a game called "main", without the files around it.
	if strings.EqualFold(filepath.Base(path), "main.lua") {
		path = filepath.Dir(path)
	}
	if !identity.IsMod(env.builtin, path) {
		sources, err = env.findSources(path, c.Mod)
		if err == nil && identity.LacksModule(env.builtin, sources.Rules) {
			env.say("hint: " + c.Game + " is taken for a whole game; if it is a mod, put a mod.json that holds {} beside its main.lua")
		}
		return sources, "", err
	}
	sources, err = env.findSources("", append(c.Mod, path))
	if err != nil {
		return sources, path, err
	}
	rules := "the built-in rules"
	if sources.Rules.Dir != "" {
		rules = "the rules in " + sources.Rules.Dir
	}
	env.say(c.Game + " is a mod, so it is exported with " + rules)
	return sources, path, nil
}

func (c *exportCommand) findPrograms(env *environment) (export.Programs, error) {
	programs, err := export.OwnProgram(executablePath())
	if err != nil {
		return nil, err
	}
	for _, place := range c.From {
		passedOver, err := programs.AddFrom(place)
		if err != nil {
			return nil, err
		}
		for _, reason := range passedOver {
			env.warn(reason.Error())
		}
	}
	return programs, nil
}

func (c *exportCommand) printResult(env *environment, game export.Game, output *export.Output, checked checkFirstResult) error {
	if !game.HasOwnIcon {
		env.say("hint: the game has Windfall's icon; for its own, add assets/icon.png")
	}
	for _, archive := range output.OlderArchives() {
		env.warn(archive + " is from an earlier export; to make it again, name that system's download with --from")
	}
	if c.JSON {
		return env.printJSON(struct {
			checkFirstResult
			Folder   string   `json:"folder"`
			Program  string   `json:"program"`
			Archives []string `json:"archives"`
		}{checked, output.Folder, output.Program, output.Archives})
	}
	env.print("Exported " + game.Title + ". To play it, run:\n")
	env.print("  " + forShell(output.Program) + "\n\nTo share it, send or upload:\n")
	for _, archive := range output.Archives {
		env.print("  " + archive)
	}
	if len(output.Archives) == 1 {
		env.print("\nFor other systems, name Windfall's downloads for them with --from.")
	}
	return nil
}
