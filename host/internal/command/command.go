// Package command is a table of the things that a player can ask of the host by name.
// Keys, the list of keys, hints and the command palette are all read from such a table.
package command

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/ui"
)

// Command is one thing that the host can do.
type Command struct {
	// Name is what the palette and the list of keys show. No two commands share one.
	Name  string
	Group string
	// Synonyms are more words that the palette finds it by.
	Synonyms string

	// Keys work during play too, so the player cannot bind them to a control.
	Keys []input.Key
	// CtrlKeys work together with Ctrl, or with Cmd on a Mac.
	CtrlKeys []input.Key
	// TimelineKeys work only where the timeline does, so they stay free for the player's controls.
	TimelineKeys []input.Key
	// Repeats makes a key that is held run it again.
	Repeats bool
	// NeedsHolding is set if it lasts for as long as its key is down.
	NeedsHolding bool

	// When reports whether it can run now. If it is nil, it always can.
	When func() bool
	// OnlyIfAvailable keeps it out of the palette and the list of keys while it cannot run, since it is seldom of use.
	OnlyIfAvailable bool
	Run             func()
	// RunByKey, if set, takes the place of Run for a key, and is told which one.
	RunByKey func(ui.Gesture)
}

// Available reports whether the command can run now.
func (c Command) Available() bool { return c.When == nil || c.When() }

// Table is a list of commands, in the order in which they are shown.
type Table []Command

// Named returns the command of that name. The name is the host's own, so a wrong one is a bug and panics.
func (t Table) Named(name string) Command {
	index := slices.IndexFunc(t, func(c Command) bool { return c.Name == name })
	if index < 0 {
		panic("there is no command called " + name)
	}
	return t[index]
}

// Reserves reports whether a command keeps a key from the player's controls.
func (t Table) Reserves(key input.Key) bool {
	return slices.ContainsFunc(t, func(c Command) bool { return slices.Contains(c.Keys, key) })
}

// ForCtrlKey returns the available command of a key that came with Ctrl.
func (t Table) ForCtrlKey(g ui.Gesture) (Command, bool) {
	return t.find(func(c Command) bool { return slices.Contains(c.CtrlKeys, g.CtrlKey) })
}

// ForKey returns the available command of a key by itself.
func (t Table) ForKey(g ui.Gesture, onTimeline bool) (Command, bool) {
	// The stick and the player's own direction keys count as the arrows.
	timelineKey := g.Key
	if g.Action.IsDirection() {
		timelineKey = g.Action.Keys()[0]
	}
	return t.find(func(c Command) bool {
		return slices.Contains(c.Keys, g.Key) || (onTimeline && slices.Contains(c.TimelineKeys, timelineKey))
	})
}

func (t Table) find(hasKey func(Command) bool) (Command, bool) {
	for _, c := range t {
		if hasKey(c) && c.Available() {
			return c, true
		}
	}
	return Command{}, false
}

// Press runs the command for one of its keys.
func (c Command) Press(g ui.Gesture) {
	if g.Repeat && !c.Repeats {
		return
	}
	if c.RunByKey != nil {
		c.RunByKey(g)
	} else {
		c.Run()
	}
}
