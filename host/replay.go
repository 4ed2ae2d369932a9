package host

import (
	"cmp"
	"errors"

	"windfall/host/internal/app"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
)

type replayCommand struct {
	File string `arg:"" help:"The replay."`
	assetFlags
	windowFlags
}

func (*replayCommand) Help() string {
	return `Space pauses, left and right seek, up and down change the speed, comma and full stop step one tick, and Esc closes.

Example:

  windfall replay best.replay`
}

func (c *replayCommand) Validate() error { return c.validateFPS() }

func (c *replayCommand) Run(env *environment) error {
	// The player may take the replay over, and share that run.
	history, err := replay.LoadToContinue(c.File, c.File)
	if err != nil {
		return err
	}
	if !history.Finished {
		env.say(c.File + " " + describeUnfinished(history))
	}
	found, err := c.readInstalled(env)
	if err != nil {
		return err
	}
	if history.Credits != nil {
		found.Game.Title = cmp.Or(history.Credits.Game.Title, found.Game.Title)
	}
	win, err := c.openWindow(env, "To check a replay without one, use: "+env.programName()+" verify")
	if err != nil {
		return err
	}
	defer win.Close()
	game, err := app.New(win, app.Options{
		Session:     session.Options{Scheduler: session.Scheduler("fixed", true)},
		Replay:      history,
		ReplayPath:  c.File,
		NamedAssets: found.named,
		First:       app.Edit{Game: found.Game, Assets: found.Assets, Locations: found.Locations},
		ProfileDir:  found.identity.Dir,
		ModsOf:      found.identity.ModsOf,
		Packaging:   env.packaging(),
		Print:       env.print,
		Report:      env.report,
	})
	if err != nil {
		return err
	}
	env.runFrames(game)
	return errors.Join(game.ShownError(), game.Close())
}
