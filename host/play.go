package host

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"windfall/host/internal/app"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
)

// randomSeedLimit keeps a seed short enough to read off the screen and type.
const randomSeedLimit = 1_000_000_000

type playCommand struct {
	runFlags
	windowFlags
	Start bool `help:"Skip the title screen."`
}

func (*playCommand) Help() string {
	return `Default keys: arrows or WASD move, Space and Shift act, Esc pauses, F5 restarts, and holding Backspace rewinds.
F1 lists them all, and Ctrl+P finds any command by name.

Examples:

  windfall play --mod my-mod --mod friends.zip
  windfall play --scripts my-rules --seed 7
  windfall play --start --bot --fps 144 --frame-log recorded.csv`
}

func (c *playCommand) Validate() error { return cmp.Or(c.validateFPS(), c.validate()) }

func (c *playCommand) Run(env *environment) (err error) {
	if err := c.checkRecordTarget(); err != nil {
		return err
	}
	sources, err := c.findSources(env)
	if err != nil {
		return err
	}
	// A missing mod ends the command. For any other error in a mod, the window opens and waits for a fix.
	for _, mod := range sources.Named {
		if err := pack.CheckModExists(mod); err != nil {
			return err
		}
	}
	profileDir, profileErr := profile.Dir()
	sources.ModsDir = profile.ModsDir(profileDir)
	watcher := app.Watcher{Sources: sources}
	defer watcher.Stop()
	edits := watcher.Watch(sources.Selection) // The scripts compile while the window opens.
	win, err := c.openWindow("To play without one, use: windfall run --bot")
	if err != nil {
		return err
	}
	defer win.Close()
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	if profileErr != nil {
		env.report(fmt.Errorf("%w; settings, scores and runs last only until you quit", profileErr))
	}
	game, err := app.New(win, app.Options{
		Session:    c.sessionOptions(),
		Mode:       c.Mode,
		NextSetup:  func(mode string) rules.Setup { return c.setup(mode, rand.Int64N(randomSeedLimit)) },
		SkipTitle:  c.Start,
		ProfileDir: profileDir,
		Origin:     profile.OriginOf(c.Scripts, sources.Named...),
		ModsOf:     profile.OriginOf(c.Scripts),
		RecordIn:   c.Record,
		First:      <-edits,
		Edits:      edits,
		Mods:       sources.Named,
		Watch:      watcher.Watch,
		Print:      env.print,
		Report:     env.report,
		AfterFrame: log.add,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, game.Close()) }()
	env.runFrames(game)
	return c.reportOutcome(env, game)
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
