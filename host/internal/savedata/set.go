package savedata

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"windfall/host/internal/text"
)

// Values are those of one game or one mod, by name. They are never changed once they are in a Set.
type Values map[string]Value

// SizeOf returns what a value counts towards MaxBytes: its bytes as a member of an object.
func SizeOf(name string, value Value) int {
	if value == "" {
		return 0
	}
	return len(`"":,`) + len(name) + len(value)
}

// Size returns what all the values count towards MaxBytes.
func (v Values) Size() (size int) {
	for name, value := range v {
		size += SizeOf(name, value)
	}
	return size
}

// Set has values for a game and for each of its mods. Its methods take the name of
// a mod in any letter case, or "" for the game. They never change the set that they are given.
type Set struct {
	Game Values `json:"game,omitempty"`
	// Mods is keyed by folded names.
	Mods map[string]Values `json:"mods,omitempty"`
}

// Key names one value of a set. Mod is empty for one of the game's, and otherwise folded.
type Key struct{ Mod, Name string }

// KeyFor returns the key of a game's or a mod's value.
func KeyFor(mod, name string) Key { return Key{text.Fold(mod), name} }

// Parse reads what String wrote.
func Parse(source string) (s Set, err error) {
	if source != "" {
		err = json.Unmarshal([]byte(source), &s)
	}
	return s.Normalized(), err
}

// String returns the set as JSON, or "" if it is empty.
func (s Set) String() string {
	if s.IsEmpty() {
		return ""
	}
	return string(Encode(s))
}

// IsEmpty reports whether the set has no value.
func (s Set) IsEmpty() bool { return len(s.Game) == 0 && len(s.Mods) == 0 }

// Of returns the values of the game or of a mod.
func (s Set) Of(mod string) Values {
	if mod == "" {
		return s.Game
	}
	return s.Mods[text.Fold(mod)]
}

// Get returns one value, and whether the set has an entry for it. In a set of changes, that may be an empty one.
func (s Set) Get(key Key) (value Value, found bool) {
	values := s.Game
	if key.Mod != "" {
		values = s.Mods[key.Mod]
	}
	value, found = values[key.Name]
	return value, found
}

// At returns one value.
func (s Set) At(key Key) Value {
	value, _ := s.Get(key)
	return value
}

// All yields each entry, in no order.
func (s Set) All() iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) {
		for _, mod := range append(slices.Collect(maps.Keys(s.Mods)), "") {
			for name, value := range s.Of(mod) {
				if !yield(Key{mod, name}, value) {
					return
				}
			}
		}
	}
}

// With returns the set with other values for the game or for a mod.
func (s Set) With(mod string, values Values) Set {
	if mod == "" {
		s.Game = values
		return s
	}
	mods := map[string]Values{}
	maps.Copy(mods, s.Mods)
	mods[text.Fold(mod)] = values
	if len(values) == 0 {
		delete(mods, text.Fold(mod))
	}
	s.Mods = mods
	return s
}

// Only returns the values of the game and of some mods.
func (s Set) Only(mods []string) Set {
	only := Set{Game: s.Game}
	for _, mod := range mods {
		only = only.With(mod, s.Of(mod))
	}
	return only
}

// Changed returns the set after some changes. An empty value among those removes one.
func (s Set) Changed(changes iter.Seq2[Key, Value]) Set {
	copies := map[string]Values{}
	for key, value := range changes {
		if copies[key.Mod] == nil {
			copies[key.Mod] = Values{}
			maps.Copy(copies[key.Mod], s.Of(key.Mod))
		}
		copies[key.Mod][key.Name] = value
		if value == "" {
			delete(copies[key.Mod], key.Name)
		}
	}
	for mod, values := range copies {
		s = s.With(mod, values)
	}
	return s
}

// ChangedAt is Changed for one value.
func (s Set) ChangedAt(key Key, value Value) Set {
	return s.Changed(maps.All(map[Key]Value{key: value}))
}

// Equal reports whether two sets have the same entries.
func (s Set) Equal(other Set) bool {
	return maps.Equal(s.Game, other.Game) && maps.EqualFunc(s.Mods, other.Mods, maps.Equal)
}

// Normalized is for a set that was read from a file. It drops each null, and folds the names of the mods.
func (s Set) Normalized() Set {
	entries := map[Key]Value{}
	for _, mod := range slices.Sorted(maps.Keys(s.Mods)) {
		for name, value := range s.Mods[mod] {
			entries[KeyFor(mod, name)] = value
		}
	}
	for name, value := range s.Game {
		entries[Key{Name: name}] = value
	}
	return Set{}.Changed(maps.All(entries))
}
