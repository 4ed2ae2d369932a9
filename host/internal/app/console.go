package app

import "windfall/host/internal/panel"

// consolePrompt is the panel.Prompt that other panels are given.
type consolePrompt struct{ app *App }

var _ panel.Prompt = consolePrompt{}

func (p consolePrompt) Edit(line string) {
	panels := p.app.panels
	panels.console.SetLine(line)
	p.app.keyboard.giveTo(panels.dock.SlotOf(panels.console))
}

func (p consolePrompt) Watch(expression string) { p.Edit("watch " + expression) }
