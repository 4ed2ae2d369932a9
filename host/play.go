package host

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/alecthomas/kong"

	"windfall/host/internal/app"
	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
)

// randomSeedLimit keeps a seed short enough to read off the screen and type.
const randomSeedLimit = 1_000_000_000

type playCommand struct {
	Game string `arg:"" optional:"" help:"A game to play: a folder or a .zip. A mod is loaded as with --mod."`
	runFlags
	windowFlags
	Start bool   `help:"Skip the title screen."`
	Ghost string `placeholder:"FILE" help:"Race the run in a replay, with its seed, starting data and rules."`
}

func (*playCommand) Help() string {
	return `Default keys: arrows or WASD move, Space and Shift act, Esc pauses, F5 restarts, and holding Backspace rewinds.
F1 lists them all, and Ctrl+P finds any command by name.

Examples:

  windfall play --mod my-mod --mod friends.zip
  windfall play game.zip
  windfall play --ghost friend.replay
  windfall play --scripts my-rules --seed 7
  windfall play --start --bot --fps 144 --frame-log recorded.csv`
}

func (c *playCommand) Validate(parsed *kong.Context) error {
	return cmp.Or(c.validateGame(parsed), c.validateFPS(), c.validate(), c.validateGhost())
}

// validateGame also meets any misspelt command, since play is the default.
func (c *playCommand) validateGame(parsed *kong.Context) error {
	if c.Game == "" || pack.LooksLikeMod(pack.ModPath(c.Game)) {
		return nil
	}
	var commands []string
	for _, command := range parsed.Model.Children {
		commands = append(commands, command.Name)
	}
	return fmt.Errorf("%s is not a command, or a game's folder or .zip%s", c.Game, text.Suggest(c.Game, commands))
}

func (c *playCommand) Run(env *environment) (err error) {
	if err := c.checkRecordTarget(); err != nil {
		return err
	}
	// Like a file that is dropped on the window, the argument may turn out to be a mod.
	if c.Game != "" {
		c.Mod = slices.Insert(c.Mod, 0, c.Game)
	}
	next, err := c.prepare(env)
	if err != nil {
		return err
	}
	defer func() { next.watcher.Stop() }()
	next.ghost, err = c.loadGhost()
	if err != nil {
		return err
	}
	win, err := c.openWindow(env, "To play without one, use: "+env.programName()+" run --bot")
	if err != nil {
		return err
	}
	defer win.Close()
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	for {
		game, err := c.open(env, win, next, log)
		if err != nil {
			return err
		}
		env.runFrames(game)
		successor := game.Successor()
		if successor == nil {
			outcome := c.reportOutcome(env, game)
			return errors.Join(outcome, game.Close())
		}
		if err := game.Close(); err != nil {
			return err
		}
		if successor.Path != "" {
			c.switchToGame(successor.Path)
		}
		following, err := c.prepare(env)
		if err != nil {
			return err
		}
		next.watcher.Stop()
		next = following
	}
}

// switchToGame names another game, and drops the flags that were meant for the one before.
func (c *playCommand) switchToGame(path string) {
	c.gameFlags = gameFlags{sourceFlags: sourceFlags{Scripts: path}, Mode: rules.DefaultMode, NoSmoothing: c.NoSmoothing}
	c.Start = false
	c.Bot = false
	c.Record = ""
}

// preparedGame is a game whose files are being read, and that has no window yet.
type preparedGame struct {
	identity identity.Identity
	// warning is about the game's files, or nil.
	warning error
	watcher *app.Watcher
	edits   <-chan app.Edit
	// ghost is the run to race first, or nil.
	ghost *replay.History
}

// prepare starts the watcher, so that the scripts compile while the window opens.
func (c *playCommand) prepare(env *environment) (preparedGame, error) {
	sources, err := c.findSources(env)
	if err != nil {
		return preparedGame{}, err
	}
	// A missing mod ends the command. For any other error in a mod, the window opens and waits for a fix.
	for _, mod := range sources.Named {
		if err := pack.CheckModExists(mod); err != nil {
			return preparedGame{}, err
		}
	}
	sources.Outputs = []string{c.FrameLog}
	game := preparedGame{watcher: &app.Watcher{Sources: sources}}
	game.identity, err = identify(sources, c.Scripts)
	if err != nil {
		game.warning = fmt.Errorf("%w; settings, scores and runs last only until you quit", err)
	} else {
		game.warning = game.identity.Warning
	}
	game.watcher.Sources.ModsDir = profile.ModsDir(game.identity.Dir)
	game.edits = game.watcher.Watch(sources.Selection)
	return game, nil
}

func (c *playCommand) open(env *environment, win app.Platform, game preparedGame, log *frameLog) (*app.App, error) {
	id := game.identity
	return app.New(win, app.Options{
		Session:     c.sessionOptions(),
		Mode:        c.Mode,
		NextSetup:   func(mode string) rules.Setup { return c.setup(mode, rand.Int64N(randomSeedLimit)) },
		SkipTitle:   c.Start,
		Ghost:       game.ghost,
		GhostPath:   c.Ghost,
		OptionFlags: c.Option,
		ProfileDir:  id.Dir,
		Origin:      id.Origin,
		ModsOf:      id.ModsOf,
		Identity:    id,
		Embedded:    env.builtin,
		Packaging:   env.packaging(),
		RecordIn:    c.Record,
		First:       <-game.edits,
		Edits:       game.edits,
		Mods:        game.watcher.Sources.Named,
		Watch:       game.watcher.Watch,
		Warning:     game.warning,
		Print:       env.print,
		Report:      env.report,
		AfterFrame:  log.add,
	})
}

// reportOutcome prints the JSON, if that was asked for. It fails if the window closed on rules that could not run.
func (c *playCommand) reportOutcome(env *environment, game *app.App) error {
	s := game.Session()
	if s.Run() == nil {
		return game.ShownError()
	}
	summary, fault := s.Summarize()
	if c.JSON {
		return errors.Join(fault, env.printJSON(summary))
	}
	return fault
}
