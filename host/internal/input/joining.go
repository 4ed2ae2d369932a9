package input

import "slices"

// takingTilt is how far a stick must move to show that someone holds its pad.
const takingTilt = 0.5

// Admit seats the people who use a free device in some events, and returns the numbers of those players, from 0.
// A button joins the game. A direction only serves a player who has joined and has no device, so that one person can use them all.
func (p *Party) Admit(events Events) (seated []int) {
	if p.scheme.PlayerCount() == 1 {
		return nil
	}
	p.pads = events.Pads
	before := p.seats
	for _, press := range events.PadPresses {
		isDirection := press.Key >= PadUp && press.Key <= PadLeft
		if !press.Key.IsReserved() {
			p.seat(PadSource(press.ID), !isDirection)
		}
	}
	for _, pad := range events.Pads {
		if pad.Stick.OrFurther(pad.Aim).tilt() > takingTilt {
			p.seat(PadSource(pad.ID), false)
		}
	}
	for _, key := range events.Pressed {
		if key.Device() != Gamepad {
			p.admitByKey(key)
		}
	}
	for player := range p.seats {
		if p.seats[player] != before[player] {
			seated = append(seated, player)
		}
	}
	return seated
}

func (p *Party) admitByKey(key Key) {
	var sets []int
	for set := range p.keymap {
		if p.keymap[set].HasKey(key) {
			sets = append(sets, set)
		}
	}
	isHeld := func(set int) bool { return p.seats.holderOf(keySetSource(set)) != nobody }
	switch {
	case len(sets) == 0 || slices.ContainsFunc(sets, isHeld):
	case slices.Contains(p.keymap[sets[0]].joiningKeys(), key):
		p.seat(keySetSource(sets[0]), true)
	default:
		// Someone alone at the keyboard may steer with the arrows, and yet press the buttons of the left half.
		p.seat(keySetSource(leftKeys), false)
	}
}

// joiningKeys returns the keys of buttons that are not directions too or, if there are none, all its keys.
// A click may be meant for the window or the pause button, so it never joins.
func (b *Bindings) joiningKeys() []Key {
	if keys := without(onDevice(slices.Concat(b[Primary:]...), Keyboard), b.hasAsDirection); len(keys) > 0 {
		return keys
	}
	return onDevice(slices.Concat(b[:]...), Keyboard)
}

// seat gives a free source to a player who has none or else, if it may, to a new player.
func (p *Party) seat(source Source, mayJoin bool) {
	if p.seats.holderOf(source) != nobody {
		return
	}
	var waiting, absent []int
	for player := range p.scheme.PlayerCount() {
		if p.IsWaiting(player) {
			waiting = append(waiting, player)
		} else if mayJoin && !p.seats[player].Joined {
			absent = append(absent, player)
		}
	}
	candidates := slices.Concat(waiting, absent)
	if len(candidates) == 0 {
		return
	}
	// Only the first key set is player 1's, even if the second person is quicker.
	if set, ok := source.KeySet(); ok && set != leftKeys && candidates[0] == 0 && len(candidates) > 1 {
		candidates = candidates[1:]
	}
	p.seats[candidates[0]] = Seat{Joined: true, Source: source}
}

// IsWaiting reports whether a player has joined, but has no device yet or has lost their pad.
func (p *Party) IsWaiting(player int) bool {
	seat := p.seats[player]
	id, hasPad := seat.Source.Pad()
	isUnplugged := hasPad && !slices.ContainsFunc(p.pads, func(pad Pad) bool { return pad.ID == id })
	return seat.Joined && (seat.Source == 0 || isUnplugged)
}

// JoiningKey returns a key with which one more person could join at the keyboard, or 0.
func (p *Party) JoiningKey() Key {
	for set := range p.keymap {
		isFree := p.seats.holderOf(keySetSource(set)) == nobody && !(set == leftKeys && p.IsWaiting(0))
		if keys := p.keymap[set].joiningKeys(); isFree && len(keys) > 0 {
			return keys[0]
		}
	}
	return 0
}

// HasFreePad reports whether a pad is plugged in that nobody has taken.
func (p *Party) HasFreePad() bool {
	return slices.ContainsFunc(p.pads, func(pad Pad) bool { return p.seats.holderOf(PadSource(pad.ID)) == nobody })
}
