package rules

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
	"windfall/host/internal/vm/trace"
)

const (
	// candidatesPerTable is how many of the values that were read before an item or a group was filled in are tried. docs/reference/why.md states it.
	candidatesPerTable = 24
	// maxTryingWork bounds the trying of values, in instructions, so that a heavy game still answers a click soon.
	maxTryingWork = 3_000_000
)

// influence is how a value bears on an item, from the most telling.
type influence int

const (
	isShownByIt influence = iota
	changesItsText
	isItsX
	isItsY
	changesIt
	changesAGroup
	removesIt
	noInfluence
)

// influencesOn returns the values that bear on the first item of a nest, the most telling first.
func (d *Drawing) influencesOn(nest []int) []trace.Path {
	// The values are tried against a second picture. It may differ from the first, as the scripts have filled their caches.
	before, work := d.redraw(func() {})
	if len(before) != len(d.Items) {
		return nil
	}
	before = scene.CloneItems(before)
	candidates := d.candidatesFor(nest)
	candidates = candidates[:min(int64(len(candidates)), 1+maxTryingWork/work)]
	for _, alter := range []func(lua.LValue) lua.LValue{nudged, emptied} {
		var byInfluence [noInfluence + 1][]trace.Path
		for _, candidate := range candidates {
			owner, _ := d.index.PathOf(candidate.from)
			after, _ := d.redraw(func() { d.set(owner, candidate.key, alter(candidate.value)) })
			found := influenceOf(candidate.value, before, after, nest)
			byInfluence[found] = append(byInfluence[found], owner.To(candidate.key))
		}
		if paths := slices.Concat(byInfluence[:noInfluence]...); len(paths) > 0 {
			return paths
		}
	}
	return nil
}

// candidatesFor lists values that were read before each table of a nest was filled in, from the latest.
func (d *Drawing) candidatesFor(nest []int) (candidates []read) {
	for _, index := range nest {
		limit := len(candidates) + candidatesPerTable
		for _, earlier := range slices.Backward(d.reads[:d.notes[d.tables[index]].readsBefore]) {
			if len(candidates) == limit {
				break
			}
			if !slices.ContainsFunc(candidates, earlier.isOfSameField) {
				candidates = append(candidates, earlier)
			}
		}
	}
	return candidates
}

// redraw makes the picture again after a change to the state. It returns nil if the scripts cannot draw that state.
func (d *Drawing) redraw(change func()) (items []scene.Item, work int64) {
	g := d.game
	began := g.Instructions()
	if g.restoreInPlace(d.at) != nil {
		return nil, 0
	}
	change()
	if g.callToDraw("snapshot") == nil {
		items = g.items
	}
	return items, g.Instructions() - began + int64(d.at.State.Size())
}

func (d *Drawing) set(owner trace.Path, key, value lua.LValue) {
	if t, isTable := owner.ValueIn(d.game.vm).(*lua.LTable); isTable {
		d.game.vm.Tables.Set(table.Of(t), key, value)
	}
}

// nudged adds 1 to a number, since that suits a count as well as a place.
func nudged(value lua.LValue) lua.LValue {
	switch v := value.(type) {
	case lua.LNumber:
		return v + 1
	case lua.LString:
		return v + "?"
	}
	return lua.LBool(lua.LVIsFalse(value))
}

// emptied is for what a nudge leaves alone, such as the first of three hearts.
func emptied(value lua.LValue) lua.LValue {
	if value.Type() == lua.LTNumber {
		return lua.LNumber(0)
	}
	return lua.LNil
}

// influenceOf compares the pictures from before and after a change to a value.
func influenceOf(value lua.LValue, before, after []scene.Item, nest []int) influence {
	item := before[nest[0]]
	switch {
	case after == nil:
		return noInfluence
	// Items have no identity but their place in the list. If some have come or gone, only the looks are left.
	case len(after) != len(before) && slices.ContainsFunc(after, func(other scene.Item) bool { return looksAlike(item, other) }):
		return noInfluence
	case len(after) != len(before):
		return removesIt
	case after[nest[0]].Content == item.Content:
	case value.Type() == lua.LTString, item.Kind == scene.Text && hasNumber(item.Content, vm.Text(value)):
		return isShownByIt
	case item.Kind == scene.Text:
		return changesItsText
	}
	movesByOne := func(from, to float32) bool { return math.Abs(float64(to-from)-1) < 0.01 }
	found := noInfluence
	for depth, index := range nest {
		was, now := before[index], after[index]
		switch {
		case movesByOne(was.Current.X, now.Current.X):
			return isItsX
		case movesByOne(was.Current.Y, now.Current.Y):
			return isItsY
		case looksAlike(was, now):
		case depth == 0:
			found = changesIt
		default:
			found = min(found, changesAGroup)
		}
	}
	return found
}

// looksAlike compares two items at the end of their step.
func looksAlike(a, b scene.Item) bool {
	a.Previous = b.Previous
	return a.Current == b.Current && reflect.DeepEqual(a, b)
}

// hasNumber reports whether some words spell out a number, with or without commas.
func hasNumber(words, number string) bool {
	isOutsideNumber := func(char rune) bool { return !unicode.IsDigit(char) && char != '.' }
	return slices.Contains(strings.FieldsFunc(strings.ReplaceAll(words, ",", ""), isOutsideNumber), number)
}
