package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// Local is a variable and its value, in short. The JSON names are part of the command line's contract.
type Local struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// JoinLocals writes them on one line, as in a = 1, b = 2.
func JoinLocals(locals []Local) string {
	written := make([]string, len(locals))
	for i, local := range locals {
		written[i] = local.Name + " = " + local.Value
	}
	return strings.Join(written, ", ")
}

// Fault is a mistake in a script.
type Fault struct {
	// Place is zero if the mistake is in no one line.
	Place
	Message string
	// Source is the text of the line.
	Source string
	// Locals are those that the line names, if it was running.
	Locals  []Local
	Callers []Place
	// Unsavable is set if the mistake is something in state that cannot be saved.
	Unsavable bool
	// mods are all the mods of the program.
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

// Error gives the place and the message, then the source line, its locals and the callers. If none
// of those is in a mod, it names all the mods, because one may have left a bad value behind.
func (f *Fault) Error() string {
	report := f.Message
	if f.File != "" {
		report = fmt.Sprintf("%v: %s", f.Place, f.Message)
	}
	if f.Source != "" {
		report += fmt.Sprintf("\n%5d | %s", f.Line, f.Source)
	}
	if len(f.Locals) > 0 {
		report += "\n        where " + JoinLocals(f.Locals)
	}
	for _, caller := range f.Callers {
		report += fmt.Sprintf("\n        called from %v", caller)
	}
	if len(f.mods) > 0 && f.Mod() == "" {
		report += "\n        mods in use: " + text.Shorten(strings.Join(f.mods, ", "), maxQuoteLength)
	}
	return report
}

// FaultAt returns a fault that quotes the line at a place. The place may be zero.
func (p *Program) FaultAt(place Place, message string) *Fault {
	return &Fault{
		Place:   place,
		Message: text.Shorten(message, maxMessageLength),
		Source:  p.SourceLine(place),
		mods:    p.mods,
	}
}

// FaultWithCallers is FaultAt with the lines that led to the place, innermost first.
func (p *Program) FaultWithCallers(place Place, callers []Place, message string) *Fault {
	fault := p.FaultAt(place, message)
	fault.Callers = callers
	// How the rules came to call a mod is no help with a mistake in that mod.
	if fault.Mod() != "" {
		for len(callers) > 0 && p.File(callers[len(callers)-1].File).Mod == "" {
			callers = callers[:len(callers)-1]
		}
	}
	fault.Callers = slices.Clone(callers[:min(len(callers), maxCallers)])
	return fault
}

// SourceLine returns the text of a line, or its start if it is very long.
func (p *Program) SourceLine(place Place) string {
	source := ""
	if data := p.Attachment(DataFile, place.File); data != nil {
		source = string(data.Content)
	}
	if file := p.File(place.File); file != nil {
		source = file.Source
	}
	number := 0
	for line := range strings.Lines(source) {
		number++
		if number == place.Line {
			return text.Shorten(strings.TrimSpace(line), maxQuoteLength)
		}
	}
	return ""
}
