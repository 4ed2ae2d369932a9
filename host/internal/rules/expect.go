package rules

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// maxDoubts is how many wait to be told.
const maxDoubts = 1000

// NameWarning is a name that a script gave game.expect, and that may be a mistake.
type NameWarning struct {
	What, Name string
	// Message is empty for the name of a sprite or a sound. A run knows no assets, so it cannot judge those.
	Message string
}

// ShouldReport reports whether there is a complaint, which a fault, if there is one, does not make too.
func (d NameWarning) ShouldReport(fault error) bool {
	return d.Message != "" && (fault == nil || !strings.Contains(fault.Error(), d.Message))
}

// Fault places the complaint in a program's source.
func (d NameWarning) Fault(in *script.Program) *script.Fault {
	return proofread.FaultAtMention(in, d.Name, d.What, d.Message)
}

// luaExpect lets the rules have names proofread whose meaning only they know.
func (g *Game) luaExpect() int {
	given := fields{vm: g.vm, table: g.vm.TableArg(1).Lua()}
	doubt, among := NameWarning{What: given.textOr("what", "name"), Name: vm.Text(given.get("name"))}, given.child("among")
	if among.table == nil && doubt.What != "sprite" && doubt.What != "sound" {
		given.reject("among", lua.LNil, `a table, unless what is "sprite" or "sound"`)
	}
	if given.err != nil {
		g.vm.Fail("game.expect: %v", given.err)
	}
	complaint := lua.LValue(lua.LNil)
	if among.table == nil {
		g.doubt(doubt)
	} else if known, found := g.namesIn(table.Of(among.table), doubt.Name); !found && (!given.flag("open") || text.Nearest(doubt.Name, known) != "") {
		doubt.Message = fmt.Sprintf("there is no %s called %.60q%s", doubt.What, doubt.Name, text.Suggest(doubt.Name, known))
		complaint = lua.LString(doubt.Message)
		g.doubt(doubt)
	}
	g.vm.L.Push(complaint)
	return 1
}

func (g *Game) doubt(d NameWarning) {
	if g.out != nil && len(g.out.NameWarnings) < maxDoubts {
		g.out.NameWarnings = append(g.out.NameWarnings, d)
	}
}

// namesIn returns the strings in a list and the keys of its fields, unless it finds the wanted one.
func (g *Game) namesIn(t *table.Table, wanted string) (names []string, found bool) {
	if t.Get(lua.LString(wanted)) != lua.LNil {
		return nil, true
	}
	g.vm.Spend(50 * (t.Len() + t.FieldCount()))
	for key, value := range t.All() {
		if key.Type() == lua.LTNumber {
			key = value
		}
		if name, ok := key.(lua.LString); ok && string(name) == wanted {
			return nil, true
		} else if ok {
			names = append(names, string(name))
		}
	}
	return names, false
}
