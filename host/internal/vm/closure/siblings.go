package closure

import "slices"

// sibling is one of several things in a row that an edit may have changed: the functions directly
// inside another, or the entries of a list.
type sibling struct {
	// label says what kind of thing it is. With isNamed set, it is its name.
	label   string
	isNamed bool
	// exact is the same for those that are alike in every way, and context for those with the same surroundings.
	exact, context ID
	// words are what it is made of, in ascending order.
	words []string
}

// unpaired is the partner of a sibling that has none.
const unpaired = -1

// maxComparisons bounds the comparing of each edited sibling with each other. Past it, none is certain. docs/reference/lua.md states it.
const maxComparisons = 40 * 40

// pairing finds which sibling after an edit is which from before it. Where two answers are as good, it gives none.
type pairing struct {
	old, new []sibling
	// newOf and oldOf have each one's partner.
	newOf, oldOf []int
}

// groupKey is what partners must have in common. A rule leaves zero what it does not ask for.
type groupKey struct {
	label          string
	exact, context ID
	// after is the nearest earlier sibling of that label that has a partner, counted from 1 among the new ones.
	after int
}

// group has the unpaired siblings with one key, in order.
type group struct{ old, new []int }

func newPairing(old, new []sibling) *pairing {
	return &pairing{old, new, slices.Repeat([]int{unpaired}, len(old)), slices.Repeat([]int{unpaired}, len(new))}
}

func (p *pairing) pair(old, new int) { p.newOf[old], p.oldOf[new] = new, old }

// pairUnchanged pairs those that have the same name, and then those that no edit has touched.
func (p *pairing) pairUnchanged() {
	for _, g := range p.groups(func(s sibling, _ int) groupKey { return groupKey{label: s.label} }) {
		if len(g.old) == 1 && len(g.new) == 1 && p.old[g.old[0]].isNamed {
			p.pair(g.old[0], g.new[0])
		}
	}
	p.pairInOrder(func(s sibling, _ int) groupKey { return groupKey{label: s.label, exact: s.exact, context: s.context} })
	p.pairInOrder(func(s sibling, _ int) groupKey { return groupKey{label: s.label, exact: s.exact} })
	p.pairInOrder(func(s sibling, _ int) groupKey { return groupKey{exact: s.exact} })
}

// pairCopies is for functions that were pasted again. The copies are the same code, so the first will do.
func (p *pairing) pairCopies() {
	for _, g := range p.groups(func(s sibling, _ int) groupKey { return groupKey{label: s.label, exact: s.exact} }) {
		if len(g.new) > len(g.old) {
			for i, old := range g.old {
				p.pair(old, g.new[i])
			}
		}
	}
}

// pairEdited pairs those that stand in the same place and the same surroundings. One of
// the two is enough for those that are still mostly alike.
func (p *pairing) pairEdited() {
	const anyDistance, mostlyAlike = 1, 0.49
	p.pairIfClosest(anyDistance, func(s sibling, after int) groupKey { return groupKey{label: s.label, context: s.context, after: after} })
	p.pairIfClosest(mostlyAlike, func(s sibling, _ int) groupKey { return groupKey{label: s.label, context: s.context} })
	p.pairIfClosest(mostlyAlike, func(s sibling, after int) groupKey { return groupKey{label: s.label, after: after} })
}

// groups returns them in the order of their first old siblings.
func (p *pairing) groups(keyOf func(s sibling, after int) groupKey) (groups []*group) {
	byKey := map[groupKey]*group{}
	latest := map[string]int{}
	for i, s := range p.old {
		if p.newOf[i] != unpaired {
			latest[s.label] = p.newOf[i] + 1
			continue
		}
		key := keyOf(s, latest[s.label])
		if byKey[key] == nil {
			byKey[key] = &group{}
			groups = append(groups, byKey[key])
		}
		byKey[key].old = append(byKey[key].old, i)
	}
	clear(latest)
	for i, s := range p.new {
		if p.oldOf[i] != unpaired {
			latest[s.label] = i + 1
		} else if g := byKey[keyOf(s, latest[s.label])]; g != nil {
			g.new = append(g.new, i)
		}
	}
	return groups
}

// pairInOrder pairs the groups that have as many siblings as before, and returns the old ones that it paired.
func (p *pairing) pairInOrder(keyOf func(s sibling, after int) groupKey) (paired []int) {
	for _, g := range p.groups(keyOf) {
		if len(g.old) == len(g.new) {
			for i, old := range g.old {
				p.pair(old, g.new[i])
			}
			paired = append(paired, g.old...)
		}
	}
	return paired
}

// pairIfClosest is pairInOrder, but takes back the pairs that are too far apart or have a rival.
func (p *pairing) pairIfClosest(maxDistance float64, keyOf func(s sibling, after int) groupKey) {
	byLabel := p.groups(func(s sibling, _ int) groupKey { return groupKey{label: s.label} })
	paired := p.pairInOrder(keyOf)
	if len(paired) == 0 {
		return
	}
	doubted := map[int]bool{}
	for _, g := range byLabel {
		p.doubtRivals(g, doubted)
	}
	for _, old := range paired {
		if doubted[old] || p.distanceToPartner(old) > maxDistance {
			p.oldOf[p.newOf[old]] = unpaired
			p.newOf[old] = unpaired
		}
	}
}

// doubtRivals looks for two siblings that are closer to each other than either is to its partner.
func (p *pairing) doubtRivals(g *group, doubted map[int]bool) {
	for _, old := range g.old {
		if len(g.old)*len(g.new) > maxComparisons {
			doubted[old] = true
			continue
		}
		for _, new := range g.new {
			if p.newOf[old] == new {
				continue
			}
			apart := distance(p.old[old].words, p.new[new].words)
			best := min(p.distanceToPartner(old), p.distanceToPartner(p.oldOf[new]))
			isTie := apart == best && apart > 0 && p.old[old].context == p.new[new].context
			if apart < best || isTie {
				doubted[old] = true
				doubted[p.oldOf[new]] = true
			}
		}
	}
}

// distanceToPartner is more than any distance if there is no such pair.
func (p *pairing) distanceToPartner(old int) float64 {
	if old == unpaired || p.newOf[old] == unpaired {
		return 2
	}
	return distance(p.old[old].words, p.new[p.newOf[old]].words)
}

// hasCandidate reports whether some new sibling without a partner might be an old one.
func (p *pairing) hasCandidate(old int) bool {
	for i, s := range p.new {
		if p.oldOf[i] == unpaired && s.label == p.old[old].label {
			return true
		}
	}
	return false
}

// distance returns the share of two sorted lists of words that they do not have in common.
func distance(a, b []string) float64 {
	total, common := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			common += 2
			a, b = a[1:], b[1:]
		case a[0] < b[0]:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return float64(total-common) / float64(max(total, 1))
}
