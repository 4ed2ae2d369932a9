package app

import (
	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/panel"
	"windfall/host/internal/ui"
)

// panels is the dock, and the panels in it that the app feeds.
type panels struct {
	dock     panel.Dock
	console  *panel.Console
	stats    *panel.Stats
	numbers  *panel.Numbers
	hitboxes *panel.Hitboxes
	tree     *panel.StateTree
	why      *panel.Why
	profile  *panel.Profile
}

func newPanels(a *App) panels {
	p := panels{console: panel.NewConsole(consolePrompt{a}, a.platform.Clipboard), stats: &panel.Stats{}}
	p.numbers = panel.NewNumbers(&a.tuner, a.platform.Clipboard)
	p.tree = panel.NewStateTree(func() panel.TreeButtons { return treeButtons(a) })
	p.why = panel.NewWhy(&a.inquiry)
	p.hitboxes = &panel.Hitboxes{}
	p.profile = &panel.Profile{}
	p.stats.Profile = func() ui.PaneButton { return paneButton(a, "Where the time goes", profileCommand) }
	pageKeys := []input.Key{input.KeyPageUp, input.KeyPageDown}
	arrows := []input.Key{input.KeyLeft, input.KeyRight, input.KeyUp, input.KeyDown}
	p.dock = panel.Dock{
		{Name: "stats", Key: input.KeyF3, Panel: p.stats},
		{Name: "console", Key: input.KeyF4, CtrlKeys: pageKeys, TypeKey: 'L', TypeCommand: "Type in the console", Panel: p.console},
		{Name: "state tree", Key: input.KeyF8, CtrlKeys: arrows, Panel: p.tree},
		{Name: "numbers", TypeKey: 'N', TypeCommand: "Find a number to drag", Panel: p.numbers},
		{Name: "why panel", Panel: p.why},
		{Name: "profile", Panel: p.profile},
		{Name: "hitboxes", Key: input.KeyF9, Panel: p.hitboxes},
	}
	return p
}

func (p panels) show(which panel.Panel) { p.dock.Show(p.dock.SlotOf(which)) }

// panelCommands gives each panel a command to show it and, if it takes keys, others to type and to move in it.
func panelCommands(a *App) (commands command.Table) {
	for _, slot := range a.panels.dock {
		toggle := command.Command{Name: "Show or hide the " + slot.Name, Synonyms: "toggle open", Run: func() { a.panels.dock.Toggle(slot) }}
		if slot.Key != 0 {
			toggle.Keys = []input.Key{slot.Key}
		}
		commands = append(commands, toggle)
		if slot.TypeKey != 0 {
			commands = append(commands, command.Command{
				Name: slot.TypeCommand, Synonyms: "type focus keyboard " + slot.Name, CtrlKeys: []input.Key{slot.TypeKey},
				Run: func() { a.keyboard.giveTo(slot) },
			})
		}
		if len(slot.CtrlKeys) == 0 {
			continue
		}
		commands = append(commands, command.Command{
			Name: "Move in the " + slot.Name, Synonyms: "scroll focus keyboard", CtrlKeys: slot.CtrlKeys, Repeats: true,
			When:     func() bool { return slot.Open },
			Run:      func() { a.keyboard.giveTo(slot) },
			RunByKey: func(g ui.Gesture) { slot.Panel.Handle(g, slot.Area) },
		})
	}
	dock := a.panels.dock
	return append(commands, command.Command{
		Name: "Close all panels", Synonyms: "hide", CtrlKeys: []input.Key{'B'}, When: dock.TakesRoom, Run: dock.CloseAll,
	})
}

// panelHint names the keys that work a panel or, if it has none, the one that closes it.
func panelHint(a *App, slot *panel.Slot) string {
	if slot.TypeKey != 0 && slot != a.keyboard.holder {
		return a.keys.withCtrl([]input.Key{slot.TypeKey}) + " types here"
	}
	if slot.Panel == a.panels.profile {
		return a.keys.ofCommand(profileCommand)
	}
	if len(slot.CtrlKeys) > 0 {
		return a.keys.withCtrl(slot.CtrlKeys)
	}
	if slot.Key != 0 {
		return a.keys.of(slot.Key) + " closes"
	}
	return ""
}
