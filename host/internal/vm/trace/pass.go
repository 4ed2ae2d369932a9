package trace

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Subject is the value that a pass watches.
type Subject struct {
	Path Path
	// ThingDepth, unless it is 0, is how many of the path's keys lead to a table in a list. The
	// value is then watched in that table, wherever it goes, and not in whatever takes its place.
	ThingDepth int
	// MadeBy is the number of the write that makes that table, or 0 if the path leads to it when the pass starts.
	MadeBy int
}

// Plan says what a pass is to find out. Writes are numbered from 1, whatever
// they are to, so each pass over the same work gives them the same numbers.
type Plan struct {
	Subject Subject
	// GuessesThing has the pass watch the thing that is on the path at its start, since that has most likely
	// stayed there. It also notes where each table comes from, so that SubjectBehind can correct the guess.
	GuessesThing bool
	// Before, unless it is 0, is the number of the first write that does not count.
	Before int
	// Describe, unless it is 0, is the number of the write that is wanted in full.
	Describe int
	// WantsJSON adds the whole values to that.
	WantsJSON bool
}

// Pass watches one value while a VM works.
type Pass struct {
	vm   *vm.VM
	plan Plan
	// watch is nil until the subject's table has been made.
	watch *Watch

	writes, lastChange int
	described          *Write

	// atStart and madeBy say where each table has come from.
	atStart Index
	madeBy  map[*lua.LTable]int
	// tidyAbove is the size of madeBy at which it is next worth tidying.
	tidyAbove int
	// startedBy has the scripts' line behind each table that a built-in module has made. Only a pass that describes keeps it.
	startedBy map[*lua.LTable]script.Place
}

// StartPass traces all that a VM does from now on.
func StartPass(m *vm.VM, plan Plan) *Pass {
	p := &Pass{vm: m, plan: plan}
	if plan.GuessesThing {
		_, p.plan.Subject.ThingDepth = innermostThing(m, plan.Subject.Path)
		p.atStart = NewIndex(m)
		p.madeBy = map[*lua.LTable]int{}
	}
	if plan.Describe != 0 && m.Program().HasBuiltInModules() {
		p.atStart = NewIndex(m)
		p.startedBy = map[*lua.LTable]script.Place{}
	}
	subject := p.plan.Subject
	thing, isTable := subject.Path[:subject.ThingDepth].ValueIn(m).(*lua.LTable)
	switch {
	case subject.MadeBy != 0:
	case subject.ThingDepth > 0 && isTable:
		p.watchThing(thing)
	default:
		p.watch = NewWatch(m, subject.Path)
	}
	m.Trace(&vm.Tracer{Write: p.beforeWrite, Assign: p.beforeAssignment, Made: p.afterConstructor})
	return p
}

func (p *Pass) watchThing(thing *lua.LTable) {
	p.watch = watchFrom(p.vm, thing, p.plan.Subject.Path[p.plan.Subject.ThingDepth:])
}

func (p *Pass) beforeWrite(target, key lua.LValue) (after func()) {
	p.writes++
	if p.watch == nil {
		return nil
	}
	return p.follow(p.watch.Before(target, key), target, key)
}

func (p *Pass) beforeAssignment() (after func()) {
	p.writes++
	if p.watch == nil {
		return nil
	}
	return p.follow(p.watch.beforeAssignment(), nil, nil)
}

// follow takes what the watch has made of the latest write.
func (p *Pass) follow(hasChanged func() bool, target, key lua.LValue) (after func()) {
	if hasChanged == nil {
		return nil
	}
	number := p.writes
	finish := func() {}
	if number == p.plan.Describe {
		p.described, finish = p.beginWrite(target, key)
	}
	return func() {
		if hasChanged() {
			p.noteChange(number)
		}
		finish()
	}
}

// afterConstructor counts the making of a table as a write, since it gives each field its first value.
func (p *Pass) afterConstructor(t *lua.LTable) {
	p.writes++
	if p.madeBy != nil {
		p.madeBy[t] = p.writes
	}
	if p.startedBy != nil && p.vm.IsInBuiltInModule() {
		p.startedBy[t] = p.vm.RunningLine()
	}
	if p.writes != p.plan.Subject.MadeBy {
		return
	}
	p.watchThing(t)
	if p.watch.value(nil) != lua.LNil {
		p.noteChange(p.writes)
	}
	if p.writes == p.plan.Describe {
		write, finish := p.beginWrite(nil, nil)
		finish()
		write.From = ValueOf(p.vm, lua.LNil)
		p.described = write
	}
}

func (p *Pass) noteChange(number int) {
	if p.plan.Before == 0 || number < p.plan.Before {
		p.lastChange = max(p.lastChange, number)
	}
}

// Tidy forgets the tables that were made and dropped, which would otherwise fill the memory. Call it between steps.
func (p *Pass) Tidy() {
	const slack = 5000
	if len(p.madeBy) > p.tidyAbove+slack {
		now := NewIndex(p.vm)
		maps.DeleteFunc(p.madeBy, func(t *lua.LTable, _ int) bool { return !now.Has(t) })
		p.tidyAbove = len(p.madeBy) + len(now.links)
	}
}

// IsOver reports whether the pass has come to all the writes that its plan asks about.
func (p *Pass) IsOver() bool {
	return p.described != nil || p.plan.Before != 0 && p.writes >= p.plan.Before
}

// LastChange returns the number of the last write that has changed the value, or 0.
func (p *Pass) LastChange() int { return p.lastChange }

// Described returns the write that the plan wants in full, or nil. Its paths are those that lead to the value now.
func (p *Pass) Described() *Write {
	if p.described == nil {
		return nil
	}
	write := *p.described
	write.Path = p.plan.Subject.Path
	if depth := p.plan.Subject.ThingDepth; depth > 0 {
		if thingPath, isInState := NewIndex(p.vm).PathOf(p.watch.chain[0]); isInState {
			write.Path = thingPath.To(write.Path[depth:]...)
		}
	}
	if entry := write.Entry; entry != nil {
		write.Entry = &Change{write.Path.To(entry.Path...), entry.From, entry.To}
	}
	return &write
}

// Suggest is Path.Suggest for the subject, as the state now stands.
func (p *Pass) Suggest() string { return p.plan.Subject.Path.Suggest(p.vm) }

// innermostThing returns the last table on a path that is an item of a list, and how many keys lead to it. It may return nil and 0.
func innermostThing(m *vm.VM, path Path) (thing *lua.LTable, depth int) {
	for depth := len(path); depth > 0; depth-- {
		thing, isTable := path[:depth].ValueIn(m).(*lua.LTable)
		if isTable && path[depth-1].Type() == lua.LTNumber && path[:depth-1].ValueIn(m).Type() == lua.LTTable {
			return thing, depth
		}
	}
	return nil, 0
}

// SubjectBehind returns the subject that a pass must watch to end at what a path now leads to, and whether this one has.
func (p *Pass) SubjectBehind(path Path) (subject Subject, wasWatched bool) {
	thing, depth := innermostThing(p.vm, path)
	subject = Subject{Path: path, ThingDepth: depth}
	rest := path[depth:]
	root := p.watch.chain[0]
	if root == thing {
		return p.plan.Subject, true
	}
	if startPath, wasThere := p.atStart.PathOf(thing); wasThere && len(startPath) > 0 {
		return Subject{Path: startPath.To(rest...), ThingDepth: len(startPath)}, false
	}
	subject.MadeBy = p.madeBy[thing]
	if subject.MadeBy != 0 {
		return subject, false
	}
	// No script has made such a table, so only its place can be watched.
	return Subject{Path: path}, root == p.vm.L.G.Global
}
