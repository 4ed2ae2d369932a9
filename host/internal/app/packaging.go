package app

import "windfall/host/internal/command"

// Packaging says whether the program is an exported game, and what its author has left out.
type Packaging struct {
	IsExported bool
	// NoTools leaves out the panels, the watches and the links to an editor.
	NoTools bool
	// NoRewind keeps the player's run from going back or slowing down. A replay still has its timeline.
	NoRewind bool
}

// asTools marks commands that go with NoTools.
func asTools(a *App, commands command.Table) command.Table {
	if a.options.Packaging.NoTools {
		return hiddenUnless(func() bool { return false }, commands)
	}
	return commands
}

// asRewinding marks commands that NoRewind keeps for replays.
func asRewinding(a *App, commands command.Table) command.Table {
	if a.options.Packaging.NoRewind {
		return hiddenUnless(func() bool { return findReplay(a) != nil }, commands)
	}
	return commands
}

// hiddenUnless takes commands out of the palette and the list of keys. They stay in the table, since hints ask for them by name.
func hiddenUnless(isAllowed func() bool, commands command.Table) command.Table {
	for i, original := range commands {
		commands[i].When = func() bool { return isAllowed() && original.Available() }
		commands[i].OnlyIfAvailable = true
	}
	return commands
}
