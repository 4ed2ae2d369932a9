package timeline

import (
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

// maxUses bounds a script that makes up a new name in every step. It is well above the files that a game can have.
const maxUses = 10 * pack.MaxFiles

// uses are the names of the sprites, sounds and fonts that some steps have shown or played. A nil one notes nothing.
type uses struct {
	seen map[pack.AssetName]bool
	// fresh are the names that TakeUses has not returned yet.
	fresh []pack.AssetName
}

// WatchUses has the run note which assets it uses, from the picture on show onwards.
func (r *Run) WatchUses() {
	r.uses = &uses{}
	r.uses.addPicture(&r.follower.sim)
}

// TakeUses returns the names that no call has returned yet. What was rewound still counts.
func (r *Run) TakeUses() []pack.AssetName {
	fresh := r.uses.fresh
	r.uses.fresh = nil
	return fresh
}

// forBranch returns an empty set if this one notes anything.
func (u *uses) forBranch() *uses {
	if u == nil {
		return nil
	}
	return &uses{}
}

func (u *uses) add(kind pack.AssetKind, name string) {
	used := pack.AssetName{Kind: kind, Name: name}
	if name == "" || u.seen[used] || len(u.seen) == maxUses {
		return
	}
	if u.seen == nil {
		u.seen = map[pack.AssetName]bool{}
	}
	u.seen[used] = true
	u.fresh = append(u.fresh, used)
}

func (u *uses) addAll(other *uses) {
	if u == nil || other == nil {
		return
	}
	for _, used := range other.fresh {
		u.add(used.Kind, used.Name)
	}
}

// step advances a sim, and notes what that step has used. Out may be nil.
func (u *uses) step(s *sim, step Step, out *rules.Output) error {
	if u == nil {
		return s.step(step, out)
	}
	if out == nil {
		out = &rules.Output{}
	}
	earlier := len(out.Sounds)
	if err := s.step(step, out); err != nil {
		return err
	}
	for _, sound := range out.Sounds[earlier:] {
		u.add(pack.Sounds, sound.Name)
	}
	u.addPicture(s)
	return nil
}

// addPicture notes the music and the loops too.
func (u *uses) addPicture(s *sim) {
	if u == nil || s.game == nil {
		return
	}
	for i := range s.items {
		u.addItem(&s.items[i])
	}
	cues := s.game.Cues()
	u.add(pack.Sounds, cues.Music.Name)
	for _, loop := range cues.Loops {
		u.add(pack.Sounds, loop.Name)
	}
	// The host writes in these fonts around the picture.
	for _, family := range s.rules.Declared().Fonts {
		u.addFamily(family)
	}
}

func (u *uses) addItem(item *scene.Item) {
	switch {
	case item.Frame != nil:
		u.add(pack.Sprites, item.Frame.Sheet.Name)
	case item.Kind == scene.Sprite:
		u.add(pack.Sprites, item.Content)
	case item.Kind == scene.Tiles:
		u.add(pack.Sprites, item.Detail.Tiling.Sheet.Name)
	case item.Kind == scene.Text && item.Detail != nil:
		u.addFamily(item.Detail.Family)
	}
}

func (u *uses) addFamily(family *scene.Family) {
	if family == nil {
		return
	}
	for _, member := range family.Members {
		if member.Metrics != nil {
			u.add(pack.Fonts, member.Name)
		}
	}
}
