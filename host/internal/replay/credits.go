package replay

import (
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/text"
)

const (
	// maxCreditLength is in characters. It is the same as the limit on a game's title.
	maxCreditLength = 100
	maxCreditedMods = pack.MaxFiles
)

// Credits name the game of a run, and each mod that has been on in it.
type Credits struct {
	Game pack.Game
	Mods []Mod
}

// Mod names a mod. It may have only assets, and so no part in the scripts.
type Mod struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
}

// Credit names the game, and adds the mods that the history does not name yet.
// Whoever calls it before the first step promises to call NameAsset for all that the run uses.
func (h *History) Credit(game pack.Game, mods []Mod) {
	credits := Credits{Game: pack.Game{Name: shortened(game.Name), Title: shortened(game.Title), Version: shortened(game.Version)}}
	if h.Credits != nil {
		credits.Mods = slices.Clone(h.Credits.Mods)
	}
	for _, mod := range mods {
		mod = Mod{shortened(mod.Name), shortened(mod.Version)}
		if !slices.Contains(credits.Mods, mod) && len(credits.Mods) < maxCreditedMods {
			credits.Mods = append(credits.Mods, mod)
		}
	}
	if h.Credits == nil || h.Credits.Game != credits.Game || len(h.Credits.Mods) != len(credits.Mods) {
		h.add(creditsRecord(credits))
	}
}

func shortened(credit string) string {
	return text.Shorten(text.Printable(text.FirstLine(credit)), maxCreditLength)
}

type creditsRecord Credits

func (r creditsRecord) applyTo(h *History) {
	h.Credits = new(Credits(r))
	h.NamesItsAssets = h.NamesItsAssets || h.Inputs.Len() == 0 && h.Cuts == 0
}

func (r creditsRecord) encode(e *encoder) kind {
	e.text(r.Game.Name)
	e.text(r.Game.Title)
	e.text(r.Game.Version)
	e.count(len(r.Mods))
	for _, mod := range r.Mods {
		e.text(mod.Name)
		e.text(mod.Version)
	}
	return kindCredits
}

func (d *decoder) credits() (r creditsRecord) {
	credit := func() string { return shortened(d.text()) }
	r.Game = pack.Game{Name: credit(), Title: credit(), Version: credit()}
	for range d.count(0, maxCreditedMods) {
		r.Mods = append(r.Mods, Mod{credit(), credit()})
	}
	return r
}
