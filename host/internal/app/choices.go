package app

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/vm/script"
)

// choices are the values of the rules' options for the next run.
type choices struct {
	app *App
	// flags are those of the command line, until there are scripts that load and so can tell what they mean.
	flags []string
	// ofFlags are their values. They last for this launch, or until the player changes them.
	ofFlags savedata.Set
}

func (c *choices) next() savedata.Set { return c.app.profile.Options().Changed(c.ofFlags.All()) }

// changed returns those that keep the next run's score table apart.
func (c *choices) changed() savedata.Value { return c.app.session.Declared().ChangedOptions(c.next()) }

// choose does not store a default, so that the option follows when that is edited.
func (c *choices) choose(option rules.Option, value savedata.Value) {
	c.ofFlags = c.ofFlags.ChangedAt(option.Key(), "")
	if value == option.Default {
		value = ""
	}
	if value != c.app.profile.Options().At(option.Key()) {
		c.app.profile.ChooseOption(option.Key(), value)
	}
}

// parseFlags does its work before the first run that starts.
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
