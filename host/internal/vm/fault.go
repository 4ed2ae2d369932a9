package vm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
)

const (
	maxMessageLength = 1000
	maxQuoteLength   = 200
	maxCallers       = 6
)

// Place is a line of a script.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Fault is a mistake in a script.
type Fault struct {
	// Place is zero when no one line is to blame.
	Place
	Message string
	// Source is the text of the line.
	Source  string
	Callers []Place
	// Unsavable is set if the mistake is something in state that cannot be saved.
	Unsavable bool
	// mods are all that were loaded.
	mods []string
}

// Mod returns the mod of the innermost line that is in one, or "".
func (f *Fault) Mod() string {
	for _, place := range append([]Place{f.Place}, f.Callers...) {
		if mod, _ := SplitModFile(place.File); slices.Contains(f.mods, mod) {
			return mod
		}
	}
	return ""
}

// Error gives the place and the message, then the source line and the callers.
// If none of those is in a mod, it names them all: one may have left a bad value behind.
func (f *Fault) Error() string {
	report := f.Message
	if f.File != "" {
		report = fmt.Sprintf("%v: %s", f.Place, f.Message)
	}
	if f.Source != "" {
		report += fmt.Sprintf("\n%5d | %s", f.Line, f.Source)
	}
	for _, caller := range f.Callers {
		report += fmt.Sprintf("\n        called from %v", caller)
	}
	if len(f.mods) > 0 && f.Mod() == "" {
		report += "\n        mods in use: " + text.Shorten(strings.Join(f.mods, ", "), maxQuoteLength)
	}
	return report
}

func (p *Program) faultAt(file string, line int, message string) *Fault {
	fault := &Fault{Place: Place{file, line}, Message: text.Shorten(message, maxMessageLength), mods: p.mods}
	if c := p.chunks[text.Fold(file)]; c != nil {
		number := 0
		for source := range strings.Lines(c.source) {
			if number++; number == line {
				fault.Source = text.Shorten(strings.TrimSpace(source), maxQuoteLength)
				break
			}
		}
	}
	return fault
}

// Blame returns a fault at the line where culprit is defined, if it is a
// script's function, and otherwise one without a place.
func (m *VM) Blame(culprit lua.LValue, message string) *Fault {
	if fn, ok := culprit.(*lua.LFunction); ok && !fn.IsG {
		return m.program.faultAt(fn.Proto.SourceName, fn.Proto.LineDefined, message)
	}
	return m.program.faultAt("", 0, message)
}

// faultIn describes an error that was raised under stack. A place at the start of
// the message wins over the running line, because error(message, 2) blames the caller.
func (p *Program) faultIn(stack []Place, message string) *Fault {
	place, rest, found := p.cutPlace(message)
	if !found && len(stack) > 0 {
		place = stack[0]
	}
	fault := p.faultAt(place.File, place.Line, strings.TrimSpace(rest)+adviceOn(rest)+p.adviceOnModule(place.File, rest))
	callers := stack[slices.Index(stack, place)+1:]
	if fault.Callers = callers; fault.Mod() != "" { // how the rules came to call a mod is no help with it
		for len(callers) > 0 && p.chunks[text.Fold(callers[len(callers)-1].File)].mod == "" {
			callers = callers[:len(callers)-1]
		}
	}
	fault.Callers = slices.Clone(callers[:min(len(callers), maxCallers)])
	return fault
}

// cutPlace splits "file.lua:12: message".
func (p *Program) cutPlace(message string) (place Place, rest string, found bool) {
	file, rest, _ := strings.Cut(message, ":")
	number, rest, _ := strings.Cut(rest, ":")
	line, err := strconv.Atoi(number)
	if err != nil || p.chunks[text.Fold(file)] == nil {
		return Place{}, message, false
	}
	return Place{file, line}, rest, true
}
