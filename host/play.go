package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"windfall/host/internal/app"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
)

type playCommand struct {
	runFlags
	windowFlags
	Start bool `help:"Skip the title screen."`
}

func (*playCommand) Help() string {
	return `Default keys: arrows or WASD move, Shift dashes, Space banks, Esc pauses, F5 restarts, F11 is fullscreen, F3 shows stats.
Holding Backspace rewinds, F2 loops the last five seconds, and F6 and F7 change the speed.

Examples:

  windfall play --scripts my-rules --seed 7
  windfall play --start --bot --fps 144 --frame-log recorded.csv`
}

func (c *playCommand) Validate() error { return cmp.Or(c.validateFPS(), c.validate()) }

func (c *playCommand) Run(env *environment) (err error) {
	if err := c.checkRecord(); err != nil {
		return err
	}
	folder, err := c.findRules(env)
	if err != nil {
		return err
	}
	watching, stopWatching := context.WithCancel(env.ctx)
	defer stopWatching()
	edits := app.WatchEdits(watching, folder) // they compile while the window opens
	win, err := c.openWindow(env, folder, "To play without one, use: windfall run --bot")
	if err != nil {
		return err
	}
	defer win.Close()
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	profileDir, err := profile.Dir()
	if err != nil {
		env.report(fmt.Errorf("%w; settings, scores and runs last only until you quit", err))
	}
	game, err := app.New(win, app.Options{
		Session:    c.sessionOptions(env, log),
		Mode:       c.Mode,
		NextSetup:  func(mode string) rules.Setup { return c.setup(mode, rand.Int64N(1_000_000_000)) },
		SkipTitle:  c.Start,
		ProfileDir: profileDir,
		Origin:     profile.OriginOf(c.Scripts),
		RecordIn:   c.Record,
		First:      <-edits,
		Edits:      edits,
		Report:     env.report,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, game.Close()) }()
	env.runFrames(game)
	return c.conclude(env, game)
}

// conclude fails if the window closed on rules that could not run.
func (c *playCommand) conclude(env *environment, game *app.App) error {
	s := game.Session()
	if !s.Started() {
		return game.Trouble()
	}
	summary, fault := s.Summarize()
	if c.JSON {
		return errors.Join(fault, printJSON(env, summary))
	}
	return fault
}
