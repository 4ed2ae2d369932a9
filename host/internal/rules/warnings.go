package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// maxWarnings is how many one Output holds.
const maxWarnings = 1000

// Topic is what a warning is about.
type Topic int

const (
	UnknownName Topic = iota
	// SnapshotChange is a change to state in snapshot().
	SnapshotChange
	// ColorRange is a colour whose numbers go up to 255.
	ColorRange
	// ProofreadingLimit says that the scripts were not proofread in full.
	ProofreadingLimit
	// BadAsset is a declared asset that is missing or damaged.
	BadAsset
	// SoundLimit says that a step played more sounds than are heard.
	SoundLimit
)

// Warning is something in a script that may be a mistake, and does not stop it.
type Warning struct {
	Topic Topic
	// What is the kind of thing that is named, such as "sprite".
	What string
	Name string
	// Message is empty for the name of a sprite or a sound. A run knows no assets, so it cannot judge those.
	Message string
	// Place is zero if the line is not known.
	Place script.Place
}

func (w Warning) isAboutName() bool { return w.Topic == UnknownName || w.Topic == BadAsset }

// Identity is the same for the warnings of one mistake, whatever values they quote.
func (w Warning) Identity() string {
	if w.isAboutName() {
		return fmt.Sprint(w.Place, w.Message)
	}
	return fmt.Sprint(w.Place, w.Topic)
}

// ShouldReport reports whether there is a message that err, which may be nil, does not have too.
// A script may raise the message that game.expect returned as an error.
func (w Warning) ShouldReport(err error) bool {
	if fault, ok := errors.AsType[*script.Fault](err); ok && strings.Contains(fault.Message, w.Message) {
		return false
	}
	return w.Message != ""
}

// Fault places the message at its line or, for a name that has none, at the one that most likely has the name.
func (w Warning) Fault(program *script.Program) *script.Fault {
	if w.Place.File != "" || !w.isAboutName() {
		return program.FaultAt(w.Place, w.Message)
	}
	return proofread.FaultAtMention(program, w.Name, w.What, w.Message)
}

func (g *Game) warn(w Warning) {
	if g.out != nil && len(g.out.Warnings) < maxWarnings {
		g.out.Warnings = append(g.out.Warnings, w)
	}
}

// luaExpect lets the rules check names whose meaning only they know. It gives the script the message, or nil.
func (g *Game) luaExpect() int {
	given := fieldReader{vm: g.vm, table: g.vm.TableArg(1).Lua()}
	warning := Warning{What: given.textOr("what", "name"), Name: vm.Text(given.get("name"))}
	among := given.child("among").table
	if among == nil && warning.What != "sprite" && warning.What != "sound" {
		given.reject("among", lua.LNil, `a table, unless what is "sprite" or "sound"`)
	}
	if given.err != nil {
		g.vm.Fail("game.expect: %v", given.err)
	}
	if among == nil {
		g.warn(warning)
		return g.vm.Push(lua.LNil)
	}
	known, found := g.namesIn(table.Of(among), warning.Name)
	if found {
		return g.vm.Push(lua.LNil)
	}
	// An open list may lack a name, so only one that looks like a typing mistake is reported.
	if given.flag("open") && text.Nearest(warning.Name, known) == "" {
		return g.vm.Push(lua.LNil)
	}
	warning.Message = fmt.Sprintf("there is no %s called %.60q%s", warning.What, warning.Name, text.Suggest(warning.Name, known))
	if g.out != nil && !g.isKnownSlip(warning.Name) {
		g.warn(warning)
	}
	return g.vm.Push(lua.LString(warning.Message))
}

// isKnownSlip reports whether Proofread warns of a name already.
func (g *Game) isKnownSlip(name string) bool {
	return slices.ContainsFunc(reportOn(g.rules.program).Slips, func(slip proofread.Slip) bool { return slip.Name == name })
}

// namesIn returns the strings in a list and the keys of its fields, unless it finds the wanted one.
func (g *Game) namesIn(t *table.Table, wanted string) (names []string, found bool) {
	if t.Get(lua.LString(wanted)) != lua.LNil {
		return nil, true
	}
	g.vm.Spend(50 * (t.Len() + t.FieldCount()))
	for key, value := range t.All() {
		candidate := key
		if key.Type() == lua.LTNumber {
			candidate = value
		}
		name, ok := candidate.(lua.LString)
		if !ok {
			continue
		}
		if string(name) == wanted {
			return nil, true
		}
		names = append(names, string(name))
	}
	return names, false
}
