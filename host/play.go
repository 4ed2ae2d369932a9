package host

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"windfall/host/internal/app"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/window"
)

const maxFPS = 10_000

type playCommand struct {
	runFlags
	Start bool `help:"Skip the title screen."`
	FPS   *int `name:"fps" placeholder:"N" help:"Cap the frames a second; 0 for no cap and no vsync. Default: follow the display."`
}

func (*playCommand) Help() string {
	return `Default keys: arrows or WASD move, Shift dashes, Space banks, Esc pauses, F5 restarts, F11 is fullscreen, F3 shows stats.

Examples:

  windfall play --scripts my-rules --seed 7
  windfall play --start --bot --fps 144 --frame-log recorded.csv`
}

func (c *playCommand) Validate() error {
	if c.FPS != nil && (*c.FPS < 0 || *c.FPS > maxFPS) {
		return fmt.Errorf("--fps must be between 0 and %d, but it is %d", maxFPS, *c.FPS)
	}
	return c.validate()
}

func (c *playCommand) Run(env *environment) (err error) {
	folder, err := c.findRules(env)
	if err != nil {
		return err
	}
	watching, stopWatching := context.WithCancel(env.ctx)
	defer stopWatching()
	edits := app.WatchEdits(watching, folder) // they compile while the window opens
	assets, err := pack.FindAssets(env.builtin, folder)
	if err != nil {
		env.report(err)
	}
	win, err := window.Open(window.Options{FPS: c.FPS, Assets: assets, Warn: env.report})
	if err != nil {
		return fmt.Errorf("%w\nThere may be no display. To play without one, use: windfall run --bot", err)
	}
	defer win.Close()
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	profileDir, err := profile.Dir()
	if err != nil {
		env.report(fmt.Errorf("%w; settings and scores last only until you quit", err))
	}
	game, err := app.New(win, app.Options{
		Session:    c.sessionOptions(env, log),
		Mode:       c.Mode,
		NextSetup:  func(mode string) rules.Setup { return c.setup(mode, rand.Int64N(1_000_000_000)) },
		SkipTitle:  c.Start,
		ProfileDir: profileDir,
		First:      <-edits,
		Edits:      edits,
		Report:     env.report,
	})
	if err != nil {
		return err
	}
	defer game.Close()
	for !game.Session().Ended() && env.ctx.Err() == nil {
		game.Frame()
	}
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
