package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

const (
	sprite = "sprite"
	sound  = "sound"
)

// maxNames bounds a script that makes up a new name in every step.
const maxNames = 10_000

type usedName struct{ what, name string }

// usedNames is a set of the names of sprites and sounds.
type usedNames map[usedName]bool

// namesInSource also finds the names that a run might never reach.
func namesInSource(program *script.Program) usedNames {
	used := usedNames{}
	for _, name := range proofread.StringsAfter(program, "sprite", "=") {
		used.add(sprite, name)
	}
	for _, name := range proofread.StringsAfter(program, "game", ".", "sprite") {
		used.add(sprite, name)
	}
	for _, function := range []string{"play", "music", "loop", "stop"} {
		for _, name := range proofread.StringsAfter(program, "game", ".", function) {
			used.add(sound, name)
		}
	}
	return used
}

func (u usedNames) add(what, name string) {
	if name != "" && len(u) < maxNames {
		u[usedName{what, name}] = true
	}
}

func (u usedNames) addAll(other usedNames) { maps.Copy(u, other) }

func (u usedNames) addFrom(items []scene.Item, out *rules.Output) {
	for i := range items {
		switch items[i].Kind {
		case scene.Sprite:
			u.add(sprite, items[i].Content)
		case scene.Tiles:
			u.add(sprite, items[i].Detail.Tiling.Sheet.Name)
		}
	}
	for _, played := range out.Sounds {
		u.add(sound, played.Name)
	}
	for _, warning := range out.Warnings {
		if warning.Message == "" {
			u.add(warning.What, warning.Name)
		}
	}
}

func (u usedNames) addCues(cues rules.Cues) {
	u.add(sound, cues.Music.Name)
	for _, loop := range cues.Loops {
		u.add(sound, loop.Name)
	}
}

// findings decodes each asset that is not built in, used or not, and looks for each that is used.
func (u usedNames) findings(program *script.Program, assets pack.Assets) (findings []Finding) {
	kinds := map[string]pack.AssetKind{sprite: pack.Sprites, sound: pack.Sounds}
	if assets.Err != nil {
		findings = append(findings, Finding{Kind: Asset, Err: assets.Err})
	}
	for what, kind := range kinds {
		for _, name := range assets.Names(kind) {
			u[usedName{what, name}] = true
		}
	}
	for _, used := range u.sorted() {
		builtIn, mod := assets.Origin(kinds[used.what], used.name)
		if builtIn || len(findings) == maxFindings {
			continue
		}
		if err := used.load(assets); err != nil {
			message := fmt.Sprintf("%s %.60q: %v", used.what, used.name, err)
			fault := proofread.FaultAtMention(program, used.name, used.what, message)
			findings = append(findings, Finding{Kind: Asset, Err: fault, mod: mod})
		}
	}
	return findings
}

func (u usedNames) sorted() []usedName {
	return slices.SortedFunc(maps.Keys(u), func(a, b usedName) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.what, b.what))
	})
}

func (n usedName) load(assets pack.Assets) error {
	if n.what == sprite {
		_, _, err := assets.Sprite(n.name)
		return err
	}
	track, err := assets.Sound(n.name)
	if err == nil {
		// Opening has looked through the whole file. Decoding all of a long one would take many seconds.
		const seconds = 10
		_, err = track.First(seconds * int64(track.Rate))
	}
	return err
}
