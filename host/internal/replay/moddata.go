package replay

import (
	"compress/flate"
	"maps"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// A history's Setup has the options and the saved data of every mod, since any may be switched on in mid-run.
// Its file gets a mod's data only when the mod is first switched on. No script could see the data before, so it belongs to no tick.

// modDataRecord is the starting data of the mods that the next reload switches on.
type modDataRecord struct{ options, saved string }

func (r modDataRecord) applyTo(h *History) {
	h.Setup.Options = withModsOf(h.Setup.Options, r.options)
	h.Setup.Saved = withModsOf(h.Setup.Saved, r.saved)
}

func (r modDataRecord) encode(e *encoder) kind {
	e.startingData(r.options, r.saved)
	return kindModData
}

func (e *encoder) startingData(options, saved string) {
	e.text(options)
	e.pack([]byte(saved), nil, flate.BestCompression)
}

func (d *decoder) startingData() (options, saved string) {
	options = d.text()
	saved = string(d.unpack(nil))
	for _, source := range []string{options, saved} {
		d.require(len(source) <= maxStartingData, "the starting data is too large")
		if len(source) <= maxStartingData {
			_, err := savedata.Parse(source)
			d.require(err == nil, "the starting data is not as it should be")
		}
	}
	return options, saved
}

// maxStartingData is as much as a file of the player's may hold.
const maxStartingData = 64 << 20

// parse is for a set that the host wrote, or that the decoder has checked.
func parse(source string) savedata.Set {
	set, _ := savedata.Parse(source)
	return set
}

func withModsOf(source, other string) string {
	set := parse(source)
	for mod, values := range parse(other).Mods {
		set = set.With(mod, values)
	}
	return set.String()
}

// setupFor leaves out the data of the mods that some scripts do not have.
func setupFor(scripts pack.Scripts, setup rules.Setup) rules.Setup {
	mods := script.ModsIn(scripts)
	setup.Options = parse(setup.Options).Only(mods).String()
	setup.Saved = parse(setup.Saved).Only(mods).String()
	return setup
}

// noteMods follows each change to the scripts. A rewind does not undo it.
func (h *History) noteMods() {
	for _, mod := range script.ModsIn(h.scripts) {
		if !h.modsSoFar[text.Fold(mod)] {
			// A copy of the history shares the map.
			mods := map[string]bool{text.Fold(mod): true}
			maps.Copy(mods, h.modsSoFar)
			h.modsSoFar = mods
		}
	}
}

// addModData records the data of the mods that are on for the first time, if they have any.
func (h *History) addModData(scripts pack.Scripts) {
	var mods []string
	for _, mod := range script.ModsIn(scripts) {
		if !h.modsSoFar[text.Fold(mod)] {
			mods = append(mods, mod)
		}
	}
	if len(mods) == 0 {
		return
	}
	ofMods := func(source string) string { return parse(source).Only(mods).With("", nil).String() }
	if r := (modDataRecord{ofMods(h.Setup.Options), ofMods(h.Setup.Saved)}); r != (modDataRecord{}) {
		h.add(r)
	}
}

// OfferModData is for a history that was read from a file, and is to be played on. It gives
// starting data to the mods that have not been on in the run, in case they are switched on.
func (h *History) OfferModData(options, saved savedata.Set) {
	ofOtherMods := func(set savedata.Set) string {
		for mod := range h.modsSoFar {
			set = set.With(mod, nil)
		}
		return set.String()
	}
	modDataRecord{ofOtherMods(options), ofOtherMods(saved)}.applyTo(h)
}
