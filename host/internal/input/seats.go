package input

import "slices"

// Source is what a player plays with: a key set, or a gamepad. The zero value is none.
type Source uint8

// keySetSource takes the number of a keymap's entry.
func keySetSource(set int) Source { return Source(1 + set) }

// PadSource takes a pad's ID.
func PadSource(id int) Source { return Source(1 + MaxPlayers + id) }

// KeySet returns the key set, if the source is one.
func (s Source) KeySet() (set int, ok bool) { return int(s) - 1, s >= 1 && s <= MaxPlayers }

// Pad returns the pad's ID, if the source is one.
func (s Source) Pad() (id int, ok bool) { return int(s) - 1 - MaxPlayers, s > MaxPlayers }

// Seat is a player's place in a game for several.
type Seat struct {
	Joined bool
	// Source is never shown to scripts. It is recorded, so that a rewind or Continue gives each player their device back.
	Source Source
}

// nobody stands for no player.
const nobody = -1

// seats says who has joined, and with what.
type seats [MaxPlayers]Seat

func seatsOf(step Step) (s seats) {
	for i, player := range step.Players(step.Layout()) {
		s[i] = player.Seat
	}
	return s
}

func (s *seats) holderOf(source Source) int {
	return slices.IndexFunc(s[:], func(seat Seat) bool { return seat.Source == source })
}

// loner returns player 1 while nobody else has joined.
func (s *seats) loner() int {
	if slices.ContainsFunc(s[1:], func(seat Seat) bool { return seat.Joined }) {
		return nobody
	}
	return 0
}

// userOfPad returns who a pad plays for.
func (s *seats) userOfPad(id int) int {
	if holder := s.holderOf(PadSource(id)); holder != nobody {
		return holder
	}
	return s.loner()
}

// userOfKeySet returns who a key set plays for. The only player at the keyboard has all of it.
func (s *seats) userOfKeySet(set int) int {
	if holder := s.holderOf(keySetSource(set)); holder != nobody {
		return holder
	}
	var atKeyboard []int
	for player, seat := range s {
		if _, ok := seat.Source.KeySet(); ok {
			atKeyboard = append(atKeyboard, player)
		}
	}
	if len(atKeyboard) == 1 {
		return atKeyboard[0]
	}
	return s.loner()
}

// userOfMouse returns who points. The mouse goes with the first key set that has one of its buttons.
func (s *seats) userOfMouse(keymap *Keymap) int {
	for set := range keymap {
		for button := MouseLeft; button <= MouseLast; button++ {
			if keymap[set].HasKey(button) {
				return max(s.userOfKeySet(set), 0)
			}
		}
	}
	return max(s.userOfKeySet(leftKeys), 0)
}

// bindingsOf returns all the keys that play for a player.
func (s *seats) bindingsOf(player int, keymap *Keymap) (bindings Bindings) {
	if own, ok := s[player].Source.KeySet(); ok {
		bindings.addFrom(&keymap[own], Keyboard) // These come first, since prompts show the first.
	}
	for set := range keymap {
		user := s.userOfKeySet(set)
		if user == player {
			bindings.addFrom(&keymap[set], Keyboard)
		}
		if max(user, 0) == player {
			bindings.addFrom(&keymap[set], Mouse)
		}
	}
	bindings.addFrom(&keymap[player], Gamepad)
	return bindings
}

// keySets returns the key set that each player holds or else, as far as can be told, would come to hold.
func (s *seats) keySets() (sets [MaxPlayers]int) {
	var free []int
	for set := range MaxPlayers {
		if s.holderOf(keySetSource(set)) == nobody {
			free = append(free, set)
		}
	}
	for player, seat := range s {
		if set, ok := seat.Source.KeySet(); ok {
			sets[player] = set
		} else {
			sets[player], free = free[0], free[1:]
		}
	}
	return sets
}
