package rules

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
)

// chosenFont is a bundled font or, if family is not nil, that.
type chosenFont struct {
	bundled scene.Font
	family  *scene.Family
}

// choose reads the field font of an item or of options. If that is wrong, it gives the usual font.
func (f *fonts) choose(given *fieldReader, value lua.LValue) chosenFont {
	name := bundledFonts()[scene.Bold]
	if value != lua.LNil {
		name = fontName(given, "font", value)
	}
	index := slices.Index(bundledFonts(), name)
	chosen := chosenFont{bundled: scene.Font(max(index, 0))}
	_, isDeclared := f.declared[name]
	switch {
	case isDeclared, index >= 0 && len(f.everywhere) > 0:
		chosen.family = f.family(name)
	case index < 0 && given.err == nil:
		given.err = f.unknown(name)
	}
	return chosen
}

func (f *fonts) familyOf(chosen chosenFont) *scene.Family {
	if chosen.family != nil {
		return chosen.family
	}
	return f.set.Plain(chosen.bundled)
}

// family returns a font, its fallbacks, a bundled font and the fonts that are used everywhere, in that order.
func (f *fonts) family(name string) *scene.Family {
	if known := f.families[name]; known != nil {
		return known
	}
	font := f.declared[name]
	family := &scene.Family{LineHeight: cmp.Or(font.lineHeight, scene.LineHeight)}
	family.Members = f.members(withNames([]string{name}, font.fallbacks...), font.pixels)
	if !slices.ContainsFunc(family.Members, func(member scene.Member) bool { return member.Metrics == nil }) {
		replaced := slices.Index(bundledFonts(), name)
		family.Members = append(family.Members, scene.Member{Bundled: scene.Font(max(replaced, 0))})
	}
	family.Members = append(family.Members, f.members(f.everywhere, font.pixels)...)
	if f.families == nil {
		f.families = map[string]*scene.Family{}
	}
	f.families[name] = family
	return family
}

// members leaves out the fonts that cannot be used. A bundled font is not made for hard edges, so it gets them only by name.
func (f *fonts) members(names []string, pixels bool) (members []scene.Member) {
	for _, name := range names {
		hasPixels := f.declared[name].pixels
		if metrics := f.metrics[name]; metrics != nil {
			members = append(members, scene.Member{Name: name, Metrics: metrics, Pixels: hasPixels || pixels})
		} else if index := slices.Index(bundledFonts(), name); index >= 0 {
			members = append(members, scene.Member{Bundled: scene.Font(index), Pixels: hasPixels})
		}
	}
	return members
}

// forMenus only ever adds to the bundled fonts, so that no mod can make a fault or the console unreadable.
// Any font of the scripts is better than a box, and no script can tell, so it ends with them all.
func (f *fonts) forMenus() (families scene.Families) {
	all := slices.Sorted(maps.Keys(f.metrics))
	for which, name := range bundledFonts() {
		members := []scene.Member{{Bundled: scene.Font(which)}}
		for _, added := range f.members(slices.Concat(f.declared[name].fallbacks, f.everywhere, all), false) {
			if added.Metrics != nil && !slices.Contains(members, added) {
				members = append(members, added)
			}
		}
		if len(members) > 1 {
			families[which] = &scene.Family{Members: members, LineHeight: scene.LineHeight}
		}
	}
	return families
}
