package panel

import (
	"cmp"
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

const (
	promptMark = ">"
	// promptMargin is the room under the prompt.
	promptMargin = 3
)

// Interpreter is what a console's lines go to.
type Interpreter interface {
	// Enter runs a line, and adds what comes of it to the console.
	Enter(line string)
	// History returns the lines that were entered, oldest first.
	History() []string
	// Complete returns the name that a line ends in the middle of, and in order all that it could become.
	Complete(line string) (begun string, names []string)
}

// Console shows what was printed and what went wrong, above a prompt that takes Lua. It keeps all that while it is closed, too.
type Console struct {
	consoleLog
	interpreter Interpreter
	field       ui.TextField
	place       historyPlace
	// suggestions are the names that the text before the caret could end in, and begun is the part of them that is typed already.
	suggestions []string
	begun       string
}

// NewConsole returns an empty console, which pastes from a clipboard.
func NewConsole(interpreter Interpreter, clipboard func() string) *Console {
	const placeholder = "Type some Lua, such as state, or help"
	return &Console{interpreter: interpreter, field: ui.TextField{Clipboard: clipboard, Placeholder: placeholder, KeepsLineBreaks: true}}
}

// SetLine replaces what is on the prompt.
func (c *Console) SetLine(line string) {
	c.field.SetText(line)
	c.suggestions = nil
}

// Needs implements Panel.
func (c *Console) Needs() Needs {
	return Needs{Side: Bottom, Height: ui.PaneHeight(consoleLinesShown+1) + promptMargin}
}

// WantsKeyboard implements Typist.
func (c *Console) WantsKeyboard(ui.Gesture, ui.Rect) bool { return true }

// OnEvent implements Listener.
func (c *Console) OnEvent(event session.Event) {
	if printed, ok := event.(session.Printed); ok {
		c.Add(printed.Tick, printed.Line, ui.Cream)
	}
}

// Handle implements Panel.
func (c *Console) Handle(g ui.Gesture, area ui.Rect) {
	switch {
	case c.field.Handle(g):
		c.suggest()
	case g.Action == ui.Confirm:
		c.enter()
	case g.Key == input.KeyTab:
		c.complete()
	case g.Key == input.KeyUp:
		c.SetLine(c.place.step(c.interpreter.History(), 1, c.field.Text()))
	case g.Key == input.KeyDown:
		c.SetLine(c.place.step(c.interpreter.History(), -1, c.field.Text()))
	case g.Action == ui.Up:
		c.scroll(-1)
	case g.Action == ui.Down:
		c.scroll(1)
	default:
		area.Height = ui.PaneHeight(consoleLinesShown)
		c.scroll(linesScrolled(g, ui.Pane{Rect: area}))
	}
}

func (c *Console) enter() {
	line := strings.TrimSpace(c.field.Text())
	c.SetLine("")
	c.place = historyPlace{}
	if line == "" {
		c.scrolledBack = 0
		return
	}
	c.interpreter.Enter(line)
}

func (c *Console) suggest() { c.begun, c.suggestions = c.interpreter.Complete(c.field.BeforeCaret()) }

// complete types as much as all the suggestions share. If that is nothing, it lists them, as a shell does.
func (c *Console) complete() {
	c.suggest()
	if len(c.suggestions) == 0 {
		return
	}
	// They are in order, so the first and the last differ soonest.
	shared, last := c.suggestions[0], c.suggestions[len(c.suggestions)-1]
	for !strings.HasPrefix(last, shared) {
		shared = shared[:len(shared)-1]
	}
	if shared == c.begun && len(c.suggestions) > 1 {
		c.Reply(c.suggestionList(), ui.Muted)
	}
	c.field.Insert(strings.TrimPrefix(shared, c.begun))
	c.suggest()
}

// maxSuggestions is how many are listed. docs/reference/console.md states it.
const maxSuggestions = 200

func (c *Console) suggestionList() string {
	if len(c.suggestions) > maxSuggestions {
		return strings.Join(c.suggestions[:maxSuggestions], "  ") + "  … and more"
	}
	return strings.Join(c.suggestions, "  ")
}

// hint takes the place of the usual one while the line has a problem, or can be completed.
func (c *Console) hint() string {
	isComplete := len(c.suggestions) == 0 || (len(c.suggestions) == 1 && c.suggestions[0] == c.begun)
	if isComplete {
		return c.field.Problem()
	}
	return cmp.Or(c.field.Problem(), "Tab:  "+c.suggestionList())
}

// Draw implements Panel.
func (c *Console) Draw(v View) {
	pane := v.pane("Console")
	if v.HasKeyboard {
		pane.Hint = cmp.Or(c.hint(), "Enter runs it   ·   ↑ earlier lines   ·   Tab completes   ·   PgUp PgDn scroll")
	}
	lines, above := c.inView()
	// The prompt counts as a line that is always in view.
	pane.Draw(v.Canvas, above, len(c.lines)+1)
	if len(lines) == 0 {
		pane.Write(v.Canvas, 0, 0, "What the scripts print shows here, and so do their errors.", ui.Muted)
	}
	for i, line := range lines {
		pane.Write(v.Canvas, i, 0, line.tick, ui.Muted)
		pane.Write(v.Canvas, i, tickColumns, line.text, line.ink)
		if v.Editor != nil {
			pane.Link(v.Canvas, i, tickColumns, line.text, line.ink, v.Editor.FindLink)
		}
	}
	pane.Write(v.Canvas, consoleLinesShown, tickColumns, promptMark, ui.Gold)
	pane.DrawField(v.Canvas, consoleLinesShown, tickColumns+2, &c.field)
}
