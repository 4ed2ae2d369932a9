package app

import (
	"slices"

	"windfall/host/internal/rules"
	"windfall/host/internal/ui"
)

// chosenMode is the first if an edit has removed the one that the player chose.
func (a *App) chosenMode() rules.Mode {
	mode, err := a.session.Declared().FindMode(a.mode)
	if err != nil {
		return a.session.Declared().Modes[0]
	}
	return mode
}

func indexOfMode(modes []rules.Mode, name string) int {
	return slices.IndexFunc(modes, func(mode rules.Mode) bool { return mode.Name == name })
}

// modeChoice needs current to be among the modes.
func modeChoice(modes []rules.Mode, current string, choose func(name string)) ui.Row {
	index := indexOfMode(modes, current)
	return ui.Choice("Mode", modes[index].Title, index, len(modes), func(i int) { choose(modes[i].Name) })
}
