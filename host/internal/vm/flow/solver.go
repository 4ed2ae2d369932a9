package flow

import "slices"

// Following every table everywhere can take cubic time. These limits keep it linear.
const (
	// A set holds manyValues, or fewValues in a second try. Further ones count as unknown.
	manyValues, fewValues = 200, 6
	// The solver gives up after baseWork steps, and workPerNode more for each node of the files.
	baseWork    = 1_500_000
	workPerNode = 5
)

// set holds the tables and functions that a variable, a field or an expression may have.
// A nil set is always empty.
type set struct {
	values []*Value
	// passedOn is how many of the values the targets and the watchers have had.
	passedOn int
	targets  []*set
	watchers []func(*Value)
	// hasBases is set once each table brings its bases with it.
	hasBases bool
}

func (s *set) all() []*Value {
	if s == nil {
		return nil
	}
	return s.values
}

// solver passes values from set to set until none is new.
type solver struct {
	// queue has a set once for each value that it has yet to pass on.
	queue     []*set
	workLeft  int
	maxValues int
	// unknown stands for the values that a set has no room for.
	unknown *Value
}

// run reports whether the work was enough.
func (s *solver) run() bool {
	for ; len(s.queue) > 0 && s.workLeft > 0; s.queue = s.queue[1:] {
		from := s.queue[0]
		value := from.values[from.passedOn]
		from.passedOn++
		// Any that are added from here on get this value as they are added.
		targets, watchers := from.targets, from.watchers
		for _, target := range targets {
			s.add(target, value)
		}
		s.workLeft -= len(watchers)
		for _, watcher := range watchers {
			watcher(value)
		}
	}
	return s.workLeft > 0
}

func (s *solver) add(to *set, value *Value) {
	s.workLeft--
	if to == nil || s.workLeft < 0 || slices.Contains(to.values, value) {
		return
	}
	if len(to.values) >= s.maxValues {
		value = s.unknown
	}
	if len(to.values) <= s.maxValues {
		to.values = append(to.values, value)
		s.queue = append(s.queue, to)
	}
}

// link gives one set all that another has, now and later.
func (s *solver) link(from, to *set) {
	s.workLeft--
	if from == nil || to == nil || s.workLeft < 0 {
		return
	}
	from.targets = append(from.targets, to)
	for _, value := range from.values[:from.passedOn] {
		s.add(to, value)
	}
}

// watch calls watcher once for each value that a set has, now and later.
func (s *solver) watch(watched *set, watcher func(*Value)) {
	if watched == nil || s.workLeft < 0 {
		return
	}
	watched.watchers = append(watched.watchers, watcher)
	s.workLeft -= 1 + watched.passedOn
	for _, value := range watched.values[:watched.passedOn] {
		watcher(value)
	}
}

// watchTables is watch for the owner of a field. A table's class, or one that was copied into it, counts as the table.
func (s *solver) watchTables(owner *set, watcher func(*Value)) {
	if owner != nil && !owner.hasBases {
		owner.hasBases = true
		s.watch(owner, func(table *Value) { s.link(&table.bases, owner) })
	}
	s.watch(owner, watcher)
}

// field returns what a table has under a name.
func (s *solver) field(table *Value, name string) *set {
	field := table.fieldToChange(name)
	if field.holds == nil {
		field.holds = &set{}
		s.link(&table.computed, field.holds)
		s.link(field.holds, &table.contents)
	}
	return field.holds
}

// load reads a field, or any field if the name is empty.
func (s *solver) load(owner *set, name string, to *set) {
	s.watchTables(owner, func(table *Value) {
		switch {
		case table == s.unknown:
			s.add(to, table)
		case name == "":
			s.link(&table.list, to)
			s.link(&table.computed, to)
			s.link(&table.contents, to)
		default:
			s.link(s.field(table, name), to)
		}
	})
}

// store writes a field, or one with a computed key if the name is empty.
func (s *solver) store(owner *set, name string, from *set) {
	s.watchTables(owner, func(table *Value) {
		switch {
		case from == nil || table == s.unknown:
		case name == "":
			s.link(from, &table.computed)
		default:
			s.link(from, s.field(table, name))
		}
	})
}

// loadEntry reads at a position in a list.
func (s *solver) loadEntry(owner, to *set) {
	s.watchTables(owner, func(table *Value) {
		if table == s.unknown {
			s.add(to, table)
		}
		s.link(&table.list, to)
		s.link(&table.computed, to)
	})
}

func (s *solver) storeEntry(owner, from *set) {
	s.watchTables(owner, func(table *Value) {
		if table != s.unknown {
			s.link(from, &table.list)
		}
	})
}
