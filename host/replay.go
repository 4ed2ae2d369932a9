package host

import (
	"errors"

	"windfall/host/internal/app"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
)

type replayCommand struct {
	File    string   `arg:"" help:"The replay."`
	Scripts string   `placeholder:"DIR" help:"A rules folder or a zipped game to take sprites and sounds from. The scripts always come from the replay."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"A mod to take sprites and sounds from. Repeat it for more."`
	windowFlags
}

func (*replayCommand) Help() string {
	return `Space pauses, left and right seek, up and down change the speed, comma and full stop step one tick, and Esc closes.

Example:

  windfall replay best.replay`
}

func (c *replayCommand) Validate() error { return c.validateFPS() }

func (c *replayCommand) Run(env *environment) error {
	history, err := replay.Load(c.File, c.File)
	if err != nil {
		return err
	}
	if !history.Finished {
		env.say(c.File + " " + describeUnfinished(history))
	}
	sources, err := env.findSources(c.Scripts, c.Mod)
	if err != nil {
		return err
	}
	id, _ := identify(sources, c.Scripts) // Without the game's files, the settings are the defaults.
	sources.ModsDir = profile.ModsDir(id.Dir)
	reading := sources.Read()
	for _, mod := range reading.Mods {
		if mod.On && mod.Err != nil {
			return mod.Err
		}
	}
	win, err := c.openWindow("To check a replay without one, use: windfall verify")
	if err != nil {
		return err
	}
	defer win.Close()
	game, err := app.New(win, app.Options{
		Session:    session.Options{Scheduler: session.Scheduler("fixed", true)},
		Replay:     history,
		First:      app.Edit{Game: reading.Game, Assets: reading.Assets, Locations: reading.Locations},
		ProfileDir: id.Dir,
		ModsOf:     id.ModsOf,
		Print:      env.print,
		Report:     env.report,
	})
	if err != nil {
		return err
	}
	env.runFrames(game)
	return errors.Join(game.ShownError(), game.Close())
}
