package app

import (
	"slices"

	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/ui"
)

// These are the names of the commands that menus and hints refer to.
const (
	pauseCommand      = "Pause"
	restartCommand    = "Restart"
	titleCommand      = "Title screen"
	scoresCommand     = "Scores"
	modsCommand       = "Mods"
	optionsCommand    = "Options"
	settingsCommand   = "Settings"
	controlsCommand   = "Controls"
	fullscreenCommand = "Fullscreen"
	screenshotCommand = "Save a screenshot"
	keyListCommand    = "List the keys"
	paletteCommand    = "Find a command"
	quitCommand       = "Quit"

	openInEditorCommand = "Open in your editor"
	chooseEditorCommand = "Choose your editor"
	redoNumberCommand   = "Redo a number"
	keepNumbersCommand  = "Keep the numbers in a mod"

	rewindCommand   = "Rewind"
	loopCommand     = "Loop the last five seconds"
	slowerCommand   = "Slower"
	fasterCommand   = "Faster"
	seekBackCommand = "Seek back"
	seekOnCommand   = "Seek forward"
	stepBackCommand = "Step one tick back"
	stepOnCommand   = "Step one tick forward"
)

// firstModdingGroup begins the second page of the list of keys.
const firstModdingGroup = "Panels"

// newCommands returns the table of all commands. The panels' keys are in panels.go, and those of menus in package ui.
func newCommands(a *App) command.Table {
	keys := func(keys ...input.Key) []input.Key { return keys }
	with := func(run func(*App)) func() { return func() { run(a) } }
	when := func(condition func(*App) bool) func() bool { return func() bool { return condition(a) } }

	game := command.Table{
		{Name: paletteCommand, CtrlKeys: keys('P', 'K'), Run: with(togglePalette)},
		{Name: pauseCommand, Synonyms: "menu", Keys: keys(input.KeyEscape, input.PadStart), When: when(isOnPlayersRun), Run: a.runs.showMenu},
		{Name: "Play on", Synonyms: "resume continue", When: when(isOnPlayersRun), Run: a.runs.playOn},
		{Name: restartCommand, Synonyms: "new run again", Keys: keys(input.KeyF5), Run: a.runs.restart},
		{Name: titleCommand, Synonyms: "main menu", When: when(canShowTitle), Run: a.runs.showTitle},
		{Name: scoresCommand, Synonyms: "high best replays", When: when(hasRun), Run: with(openModeScores)},
		{Name: optionsCommand, Synonyms: "difficulty", When: when(hasOptions), OnlyIfAvailable: true, Run: with(openOptions)},
		{Name: modsCommand, When: when(canSwitchMods), Run: with(openMods)},
		{Name: settingsCommand, Synonyms: "options volume sound music focus", Run: with(openSettings)},
		{Name: controlsCommand, Synonyms: "bindings rebind keys gamepad", Run: with(openControls)},
		{Name: fullscreenCommand, Synonyms: "window", Keys: keys(input.KeyF11), Run: with(toggleFullscreen)},
		{Name: screenshotCommand, Synonyms: "picture", Keys: keys(input.KeyF12), Run: a.screenshots.ask},
		{Name: clipCommand, Synonyms: "gif video record share", CtrlKeys: keys('R'), When: when(canSaveClip), Run: a.clips.save},
		{Name: shareCommand, Synonyms: "save export send friend run", When: when(canShareReplay), Run: with(shareReplay)},
		{Name: keyListCommand, Synonyms: "help shortcuts", Keys: keys(input.KeyF1), Run: with(openKeyList)},
		{Name: quitCommand, Synonyms: "exit close", Run: a.session.Stop},
	}

	game = append(game, ghostCommands(a)...)

	timeTools := command.Table{
		{
			Name: rewindCommand, Synonyms: "back undo", Keys: keys(input.KeyBackspace, input.PadBack), NeedsHolding: true, When: when(canRewind),
			Run: func() { startRewind(a, 0) }, RunByKey: func(g ui.Gesture) { startRewind(a, g.Key) },
		},
		{Name: loopCommand, Keys: keys(input.KeyF2), TimelineKeys: keys(input.PadY), When: when(isOnPlayersRun), Run: with(toggleLoop)},
		{Name: markCommand, Synonyms: "gif stretch select", CtrlKeys: keys('M'), When: when(canMovePlayhead), Run: a.clips.toggleMark},
		{Name: "Open the timeline", Synonyms: "look back past history", When: when(isOnPlayersRun), Run: with(showTimeline)},
		{
			Name: slowerCommand, Synonyms: "speed slow motion", Keys: keys(input.KeyF6), TimelineKeys: ui.Down.Keys(),
			When: when(canMovePlayhead), Run: func() { shownSpeed(a).change(-1) },
		},
		{
			Name: fasterCommand, Synonyms: "speed", Keys: keys(input.KeyF7), TimelineKeys: ui.Up.Keys(),
			When: when(canMovePlayhead), Run: func() { shownSpeed(a).change(1) },
		},
	}

	// A command that moves the playhead opens the timeline first, if it has to.
	move := func(name string, timelineKeys []input.Key, how func(*transport)) command.Command {
		return command.Command{
			Name: name, TimelineKeys: timelineKeys, Repeats: true,
			When: when(canMovePlayhead), Run: func() { movePlayhead(a, how) },
		}
	}
	paused := command.Table{
		move(seekBackCommand, ui.Left.Keys(), func(t *transport) { t.jump(backwards) }),
		move(seekOnCommand, ui.Right.Keys(), func(t *transport) { t.jump(forwards) }),
		move(stepBackCommand, keys(',', input.PadLB), func(t *transport) { t.step(backwards) }),
		move(stepOnCommand, keys('.', input.PadRB), func(t *transport) { t.step(forwards) }),
		move("Go to the last reload or fault", keys(input.KeyPageUp), (*transport).toPreviousMark),
		move("Go to the next reload or fault", keys(input.KeyPageDown), (*transport).toNextMark),
		move("Go to the start", keys(input.KeyHome), (*transport).toStart),
		move("Go to the end", keys(input.KeyEnd), (*transport).toEnd),
	}

	w := &a.watches
	onWatch := func(name string, timelineKeys []input.Key, run func()) command.Command {
		return command.Command{Name: name, Synonyms: "plot", TimelineKeys: timelineKeys, Repeats: true, When: w.canJump, Run: run}
	}
	watching := command.Table{
		onWatch("Go to a watch's last change", keys('['), func() { w.goToChange(w.chosen, backwards) }),
		onWatch("Go to a watch's next change", keys(']'), func() { w.goToChange(w.chosen, forwards) }),
		onWatch("Go to where a watch is first true", keys('\\'), func() { w.goToFirstTrue(w.chosen) }),
		onWatch("Choose the next watch", keys(input.KeyTab), w.chooseNext),
	}

	debugging := append(inspectingCommands(a),
		command.Command{Name: openInEditorCommand, Synonyms: "fault error warning file line", CtrlKeys: keys('E'), Run: a.editor.openCurrent},
		command.Command{Name: chooseEditorCommand, Synonyms: "text settings", Run: with(openEditorChoice)},
		command.Command{Name: "Stall a frame on purpose", Synonyms: "lag hitch", Keys: keys(input.KeyF10), Run: a.stall.ask},
	)
	return slices.Concat(
		inGroup("Game", game), inGroup("Time", asRewinding(a, timeTools)), inGroup("While paused", asRewinding(a, paused)),
		inGroup(firstModdingGroup, asTools(a, panelCommands(a))), inGroup("Numbers", asTools(a, numberCommands(a))),
		inGroup("Finding a bug", asTools(a, debugging)), inGroup("Watches, while paused", asRewinding(a, asTools(a, watching))),
	)
}

// numberCommands are listed only while there is a change for them to work on.
func numberCommands(a *App) command.Table {
	numbers := command.Table{
		{Name: "Undo a number", Synonyms: "drag slider", CtrlKeys: []input.Key{'Z'}, When: a.tuner.canUndo, Run: a.tuner.undo},
		{Name: redoNumberCommand, Synonyms: "drag slider", CtrlKeys: []input.Key{'Y'}, When: a.tuner.canRedo, Run: a.tuner.redo},
		{Name: keepNumbersCommand, Synonyms: "save changes", CtrlKeys: []input.Key{'S'}, When: a.tuner.hasOffer, Run: a.tuner.keepInMod},
		{Name: "Discard the unwritten numbers", Synonyms: "changes", When: a.tuner.hasOffer, Run: a.tuner.discard},
	}
	for i := range numbers {
		numbers[i].OnlyIfAvailable = true
	}
	return numbers
}

func inGroup(group string, commands command.Table) command.Table {
	for i := range commands {
		commands[i].Group = group
	}
	return commands
}

// commandButton returns a menu's row that runs a command.
func commandButton(a *App, name string) ui.Row { return ui.Button(name, a.commands.Named(name).Run) }

func hasRun(a *App) bool { return a.session.Run() != nil }

func canShowTitle(a *App) bool { return a.screens.hasPlayersRun() && a.options.Replay == nil }

func canSwitchMods(a *App) bool { return a.options.Watch != nil }

// isOnPlayersRun is false on the title, in a replay and under a page.
func isOnPlayersRun(a *App) bool {
	return a.screens.hasPlayersRun() && !a.screens.top().traits().floats && a.screens.shownSession() == a.session
}

func canMovePlayhead(a *App) bool {
	return a.screens.top().traits().transport != nil || isOnPlayersRun(a)
}

func canRewind(a *App) bool { return canMovePlayhead(a) && !is[*rewindScreen](a.screens.top()) }

func shownSpeed(a *App) *speed {
	if t := a.screens.top().traits().transport; t != nil {
		return t.speed
	}
	return &a.runs.speed
}

func showTimeline(a *App) {
	if a.runs.checkHistory() {
		openTimeline(a)
	}
}

func movePlayhead(a *App, how func(*transport)) {
	if a.screens.top().traits().transport == nil {
		showTimeline(a)
	}
	if t := a.screens.top().traits().transport; t != nil {
		how(t)
	}
}

func openModeScores(a *App) { openScores(a, a.runs.scoreTable(a.runs.chosenMode().Name), nil) }
