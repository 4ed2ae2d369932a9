package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// inOrder returns the mods that are on. They keep their order, except that each comes after those that it needs or follows.
func inOrder(mods []Mod) ([]Mod, error) {
	o := ordering{all: mods, placed: map[string]bool{}}
	for _, mod := range mods {
		if !mod.On {
			continue
		}
		if first, _ := o.find(mod.Name); mod.Err == nil && first.Path != mod.Path {
			return nil, fmt.Errorf("two mods are called %s: %s and %s", mod.Name, first.Path, mod.Path)
		}
		if err := o.place(mod, nil); err != nil {
			return nil, err
		}
	}
	return o.ordered, nil
}

type ordering struct {
	all, ordered []Mod
	placed       map[string]bool
}

// find returns the mod of a name. If there are several, it prefers one that is on.
func (o *ordering) find(name string) (found Mod, exists bool) {
	for _, mod := range o.all {
		if mod.Is(name) && !found.On {
			found, exists = mod, true
		}
	}
	return found, exists
}

// place adds a mod to the order, after those that must come before it. Waiting names the mods
// that are waiting for this one, so that a cycle can be found.
func (o *ordering) place(mod Mod, waiting []string) error {
	if o.placed[mod.Path] || mod.Err != nil {
		return mod.Err
	}
	if first := slices.Index(waiting, mod.Name); first >= 0 {
		return fmt.Errorf("the mods form a cycle: %s must load after %s", mod.Name,
			strings.Join(append(waiting[first+1:], mod.Name), ", which must load after "))
	}
	earlier := slices.Clone(mod.After)
	for _, need := range mod.Needs {
		if err := o.checkNeed(need); err != nil {
			return fmt.Errorf("the mod %s needs %w", mod.Name, err)
		}
		earlier = append(earlier, need.Name)
	}
	for _, name := range earlier {
		if other, _ := o.find(name); other.On {
			if err := o.place(other, append(waiting, mod.Name)); err != nil {
				return err
			}
		}
	}
	o.placed[mod.Path] = true
	o.ordered = append(o.ordered, mod)
	return nil
}

// checkNeed returns an error that reads on from "the mod X needs".
func (o *ordering) checkNeed(need Need) error {
	other, exists := o.find(need.Name)
	switch {
	case !exists:
		return fmt.Errorf("the mod %.64s, which is missing; add it with --mod, or to the mods folder", need.Name)
	case !other.On:
		return fmt.Errorf("the mod %s, which is switched off", other.Name)
	case other.Err == nil && !need.IsMetBy(other):
		return fmt.Errorf("%s %s or later, and that mod's version is %s", other.Name, need.Version, cmp.Or(other.Version, "not given"))
	}
	return nil
}
