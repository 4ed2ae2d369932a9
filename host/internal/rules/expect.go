package rules

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// maxDoubts is how many wait to be told.
const maxDoubts = 1000

// Doubt is a name that a script gave game.expect, and that may be a mistake.
type Doubt struct {
	What, Name string
	// Complaint is empty for the name of a sprite or a sound. A run knows no assets, so it cannot judge those.
	Complaint string
}

// IsNews reports whether there is a complaint, which a fault, if there is one, does not make too.
func (d Doubt) IsNews(fault error) bool {
	return d.Complaint != "" && (fault == nil || !strings.Contains(fault.Error(), d.Complaint))
}

// Fault places the complaint in a program's source.
func (d Doubt) Fault(in *vm.Program) *vm.Fault { return in.FaultAbout(d.Name, d.What, d.Complaint) }

// luaExpect lets the rules have names proofread whose meaning only they know.
func (g *Game) luaExpect() int {
	given := fields{vm: g.vm, table: g.vm.TableArg(1).Lua()}
	doubt, among := Doubt{What: given.textOr("what", "name"), Name: vm.Text(given.get("name"))}, given.child("among")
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
		doubt.Complaint = fmt.Sprintf("there is no %s called %.60q%s", doubt.What, doubt.Name, text.Suggest(doubt.Name, known))
		complaint = lua.LString(doubt.Complaint)
		g.doubt(doubt)
	}
	g.vm.L.Push(complaint)
	return 1
}

func (g *Game) doubt(d Doubt) {
	if g.out != nil && len(g.out.Doubts) < maxDoubts {
		g.out.Doubts = append(g.out.Doubts, d)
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
