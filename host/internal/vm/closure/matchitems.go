package closure

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
)

// itemMatch says which item of an edited program's catalog each item of the earlier one has become.
//
// Most are alike in both, under the same ID. For any other, it walks the two side by side, from the roots
// and from the functions that the source has matched. An edit may point a name at another table. So the
// pairs that are alike are settled first, and each item gets one partner.
type itemMatch struct {
	old, new *portraits
	code     *codeMatch
	newOf    map[*Item]*Item
	taken    map[*Item]bool
	// uncertain has items that met several partners, or that stood in a list which has changed.
	uncertain map[*Item]bool
	// alike and unlike are pairs that one way leads to in both catalogs.
	alike, unlike []itemPair
	hasWalked     bool
}

type itemPair struct{ old, new *Item }

func matchItems(old, new *Catalog, code *codeMatch) *itemMatch {
	return &itemMatch{
		old:       newPortraits(old, func(f *compile.Function) *compile.Function { return code.newOf[f] }, new),
		new:       ownPortraits(new),
		code:      code,
		newOf:     map[*Item]*Item{},
		taken:     map[*Item]bool{},
		uncertain: map[*Item]bool{},
	}
}

// partnerOf returns nil for an item that is gone, or whose partner is not certain.
func (m *itemMatch) partnerOf(old *Item) *Item {
	// A variable holds too little to be known by that, and a position may have passed to a twin.
	isFirm := KindOf(old) != VariableKind && m.old.positionedOnWayTo(old) == nil
	if same := m.new.byID[old.id]; isFirm && same != nil && m.areAlike(old, same) {
		return same
	}
	m.walk()
	return m.newOf[old]
}

func (m *itemMatch) areAlike(old, new *Item) bool {
	return KindOf(old) == KindOf(new) && m.old.deepHash(old) == m.new.deepHash(new)
}

// walk pairs all that it can, unless it has done so.
func (m *itemMatch) walk() {
	if m.hasWalked {
		return
	}
	m.hasWalked = true
	m.pairDefinitions()
	m.proposeRoots()
	m.settleAll()
	m.proposeOwners()
	m.settleAll()
}

// pairDefinitions pairs the functions that a file's top level makes once, whatever the ways to them are.
func (m *itemMatch) pairDefinitions() {
	before, after := instancesIn(m.old.Catalog), instancesIn(m.new.Catalog)
	var pairs []itemPair
	for _, item := range m.old.items {
		function := item.function()
		edited := m.code.newOf[function]
		if len(before[function]) == 1 && len(after[edited]) == 1 && function.IsAtTopLevel {
			pairs = append(pairs, itemPair{item, after[edited][0]})
		}
	}
	m.settle(pairs)
}

func instancesIn(c *Catalog) map[*compile.Function][]*Item {
	instances := map[*compile.Function][]*Item{}
	for _, item := range c.items {
		if function := item.function(); function != nil {
			instances[function] = append(instances[function], item)
		}
	}
	return instances
}

func (m *itemMatch) proposeRoots() {
	for _, item := range m.old.items {
		if name := m.old.rootName(item); name != "" {
			m.propose(item, m.new.byID[hashOf(name)])
		}
	}
}

// propose takes items that may be nil.
func (m *itemMatch) propose(old, new *Item) {
	switch {
	case old == nil || new == nil || KindOf(old) != KindOf(new):
	case KindOf(old) == VariableKind || m.areAlike(old, new):
		m.alike = append(m.alike, itemPair{old, new})
	default:
		m.unlike = append(m.unlike, itemPair{old, new})
	}
}

func (m *itemMatch) settleAll() {
	for len(m.alike)+len(m.unlike) > 0 {
		next := &m.alike
		if len(m.alike) == 0 {
			next = &m.unlike
		}
		pairs := *next
		*next = nil
		m.settle(pairs)
	}
}

// settle accepts the pairs in which neither item has another, and proposes what those lead to.
func (m *itemMatch) settle(pairs []itemPair) {
	var open []itemPair
	seen := map[itemPair]bool{}
	offers := map[*Item]int{}
	for _, pair := range pairs {
		if m.newOf[pair.old] == nil && !m.taken[pair.new] && !seen[pair] {
			seen[pair] = true
			open = append(open, pair)
			offers[pair.old]++
			offers[pair.new]++
		}
	}
	for _, pair := range open {
		if offers[pair.old] > 1 || offers[pair.new] > 1 {
			m.uncertain[pair.old] = true
			continue
		}
		m.newOf[pair.old] = pair.new
		m.taken[pair.new] = true
		m.proposeNamed(pair)
		m.proposePositioned(pair)
	}
}

func (m *itemMatch) proposeNamed(parents itemPair) {
	after := map[step]any{}
	for step, value := range parents.new.steps(true) {
		after[step] = value
	}
	for step, value := range parents.old.steps(true) {
		m.propose(m.old.Find(value), m.new.Find(after[step]))
	}
}

func (m *itemMatch) proposePositioned(parents itemPair) {
	oldEntries, oldSiblings := m.old.entriesOf(parents.old)
	if len(oldEntries) == 0 {
		return
	}
	newEntries, newSiblings := m.new.entriesOf(parents.new)
	p := newPairing(oldSiblings, newSiblings)
	p.pairUnchanged()
	p.pairEdited()
	for i, entry := range oldEntries {
		if partner := p.newOf[i]; partner != unpaired {
			m.propose(entry, newEntries[partner])
		} else {
			m.uncertain[entry] = true
		}
	}
}

// proposeOwners knows a table that has been renamed, or has moved to another file, by the functions in it.
func (m *itemMatch) proposeOwners() {
	type field struct {
		name     string
		function *Item
	}
	owners := map[field][]*Item{}
	for _, item := range m.new.items {
		for step, value := range item.steps(true) {
			if _, isFunction := value.(*lua.LFunction); isFunction && step.kind == fieldStep && !m.taken[item] {
				key := field{step.name, m.new.Find(value)}
				owners[key] = append(owners[key], item)
			}
		}
	}
	for _, item := range m.old.items {
		for step, value := range item.steps(true) {
			member := m.old.Find(value)
			if m.newOf[item] != nil || m.newOf[member] == nil || member.function() == nil {
				continue
			}
			if found := owners[field{step.name, m.newOf[member]}]; len(found) == 1 {
				m.propose(item, found[0])
			}
		}
	}
}

// isUncertain also holds for the items that were found through one that is.
func (m *itemMatch) isUncertain(item *Item) bool {
	for ; item != nil && m.newOf[item] == nil; item = item.parent {
		if m.uncertain[item] {
			return true
		}
	}
	return false
}
