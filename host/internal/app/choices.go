package app

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/vm/script"
)

// choices are the values of the rules' options for the next run.
type choices struct {
	app *App
	// flags are the command line's --option flags. They wait here until scripts have loaded that can parse them.
	flags []string
	// ofFlags are their values. They last for this launch, or until the player changes them.
	ofFlags savedata.Set
}

func (c *choices) next() savedata.Set { return c.app.profile.Options().Changed(c.ofFlags.All()) }

// changed returns the options that differ from their defaults. They give the next run a score table of its own.
func (c *choices) changed() savedata.Value { return c.app.session.Declared().ChangedOptions(c.next()) }

// choose does not store a default, so that the option follows an edit of its default.
func (c *choices) choose(option rules.Option, value savedata.Value) {
	c.ofFlags = c.ofFlags.ChangedAt(option.Key(), "")
	if value == option.Default {
		value = ""
	}
	if value != c.app.profile.Options().At(option.Key()) {
		c.app.profile.ChooseOption(option.Key(), value)
	}
}

// parseFlags turns the flags into values. Once that has worked, it does nothing.
func (c *choices) parseFlags(program *script.Program, setup rules.Setup) (err error) {
	if len(c.flags) == 0 {
		return nil
	}
	var parsed savedata.Set
	setup.Options = c.next().String()
	c.app.waiter.await(func() { parsed, err = rules.ParseOptions(program, setup, c.flags) })
	if err == nil {
		c.ofFlags = parsed
		c.flags = nil
	}
	return err
}
