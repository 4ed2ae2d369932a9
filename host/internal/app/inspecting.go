package app

import (
	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/notice"
	"windfall/host/internal/panel"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/trace"
)

// These are the names of the commands that buttons and hints refer to.
const (
	findThingCommand    = "Find a thing in state"
	whyCommand          = "Ask why a value changed"
	editValueCommand    = "Edit a value"
	watchValueCommand   = "Watch a value"
	earlierWriteCommand = "Go to the write before"
	laterWriteCommand   = "Go to the write after"
	profileCommand      = "See where the time goes"
)

// inspectingCommands returns the commands of the state tree, the why panel and the profile.
func inspectingCommands(a *App) command.Table {
	tree := a.panels.tree
	onMarked := func(name, synonyms string, key input.Key, run func(trace.Path)) command.Command {
		return command.Command{
			Name: name, Synonyms: synonyms, CtrlKeys: []input.Key{key},
			When: func() bool {
				return a.panels.dock.IsOpen(tree) && tree.Marked() != nil && a.screens.shownSession().Run() != nil
			},
			Run: func() { run(tree.Marked()) },
		}
	}
	// inLua is for a command that writes the path into a line for the console.
	inLua := func(run func(trace.Path)) func(trace.Path) {
		return func(path trace.Path) {
			if path.EntersClosure() {
				a.notices.Add(notice.News, "Only its own function can reach that variable. Keep it in state to edit or watch it")
			} else {
				run(path)
			}
		}
	}
	return command.Table{
		{
			Name: findThingCommand, Synonyms: "pick inspect click picture", CtrlKeys: []input.Key{'F'},
			When: func() bool { return canMovePlayhead(a) }, Run: func() { openFinding(a) },
		},
		onMarked(whyCommand, "who wrote line state", 'W', a.inquiry.ask),
		onMarked(editValueCommand, "change set state", input.KeyEnter, inLua(func(path trace.Path) { editValue(a, path) })),
		onMarked(watchValueCommand, "plot graph state", 'G', inLua(func(path trace.Path) { watchValue(a, path) })),
		{Name: earlierWriteCommand, Synonyms: "why earlier", When: a.inquiry.hasEarlier, OnlyIfAvailable: true, Run: a.inquiry.earlier},
		{Name: laterWriteCommand, Synonyms: "why later", When: a.inquiry.hasLater, OnlyIfAvailable: true, Run: a.inquiry.later},
		{Name: profileCommand, Synonyms: "profile instructions slow cost", CtrlKeys: []input.Key{'U'}, Run: func() { goToProfile(a) }},
	}
}

func editValue(a *App, path trace.Path) {
	if statement := a.screens.shownSession().Run().Assignment(path); statement != "" {
		consolePrompt{a}.offerLine(statement)
	} else {
		a.notices.Add(notice.News, "Only a field of a body, or one tile, can be edited")
	}
}

func watchValue(a *App, path trace.Path) {
	if err := a.watches.add(path.String()); err != nil {
		a.notices.Add(notice.News, "That cannot be watched: "+err.Error())
	} else if len(a.watches.shown()) == 0 {
		// In play, the plots show only with the console.
		a.panels.show(a.panels.console)
	}
}

// goToProfile opens the profile, then gives it the keys, and then closes it. Opening it does not stop the game.
func goToProfile(a *App) {
	slot := a.panels.dock.SlotOf(a.panels.profile)
	if slot.Open && a.keyboard.holder != slot {
		a.keyboard.giveTo(slot)
	} else {
		a.panels.dock.Toggle(slot)
	}
}

// paneButton returns a button that runs a command.
func paneButton(a *App, label, name string) ui.PaneButton {
	button := ui.PaneButton{Label: label, Key: a.keys.ofCommand(name)}
	if c := a.commands.Named(name); c.Available() {
		button.Press = c.Run
	}
	return button
}

func treeButtons(a *App) panel.TreeButtons {
	return panel.TreeButtons{
		Why:   paneButton(a, "Why?", whyCommand),
		Edit:  paneButton(a, "Edit", editValueCommand),
		Watch: paneButton(a, "Watch", watchValueCommand),
		Find:  paneButton(a, "Find", findThingCommand),
	}
}
