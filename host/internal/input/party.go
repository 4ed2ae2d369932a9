package input

// Party is the people at the window. It shares the devices out among them, and makes each step's input.
type Party struct {
	scheme Scheme
	layout Layout
	keymap Keymap

	seats seats
	// runSeats are those of the last step that the party has made or been told of.
	runSeats seats
	pads     []Pad
	latches  [MaxPlayers]latch
}

// Use puts other controls or keys in force. It comes before any other method.
func (p *Party) Use(scheme Scheme, keymap Keymap) {
	layout := scheme.Layout()
	for player := range p.latches {
		p.latches[player].renumber(p.layout, layout)
	}
	if scheme.PlayerCount() != p.scheme.PlayerCount() {
		p.runSeats = seats{} // The run may have players who had no room until now.
	}
	p.scheme, p.layout, p.keymap = scheme, layout, keymap
	p.setSeats(p.seats)
}

// setSeats leaves out the players for whom the rules have no room.
func (p *Party) setSeats(s seats) {
	p.seats = seats{}
	if count := p.scheme.PlayerCount(); count > 1 {
		copy(p.seats[:count], s[:])
	}
	p.seats[0].Joined = true
}

// Keymap returns the keys in force.
func (p *Party) Keymap() Keymap { return p.keymap }

// Reset leaves player 1 alone, with a source that may be none.
func (p *Party) Reset(source Source) {
	p.setSeats(seats{{Source: source}})
	p.runSeats = seats{}
}

// Follow is given the latest step of the run. If the run has moved to where others played, as by a rewind, they play again.
func (p *Party) Follow(latest Step) {
	if recorded := seatsOf(latest); recorded != p.runSeats {
		p.runSeats = recorded
		p.setSeats(recorded)
	}
}

// IsAlone reports whether only player 1 has joined.
func (p *Party) IsAlone() bool { return p.seats.loner() != nobody }

// Seat returns a player's, counted from 0.
func (p *Party) Seat(player int) Seat { return p.seats[player] }

// KeySetOf returns the key set that a player holds or, as far as can be told, would come to hold.
func (p *Party) KeySetOf(player int) int { return p.seats.keySets()[player] }

// BindingsOf returns a player's keys: that key set, and their own pad buttons.
func (p *Party) BindingsOf(player int) (bindings Bindings) {
	if p.scheme.PlayerCount() == 1 {
		return p.keymap[player]
	}
	bindings.addFrom(&p.keymap[p.KeySetOf(player)], Keyboard, Mouse)
	bindings.addFrom(&p.keymap[player], Gamepad)
	return bindings
}

// Feed gives each player the events of their devices.
func (p *Party) Feed(events Events) {
	p.pads = events.Pads
	if p.scheme.PlayerCount() == 1 {
		p.latches[0].feed(events, &p.keymap[0], p.scheme.HasAim)
		clear(p.latches[1:])
		return
	}
	userOfMouse := p.seats.userOfMouse(&p.keymap)
	for player := range p.latches {
		own := events.withPads(func(id int) bool { return p.seats.userOfPad(id) == player })
		bindings := p.seats.bindingsOf(player, &p.keymap)
		p.latches[player].feed(own, &bindings, p.scheme.HasAim)
		if player != userOfMouse {
			p.latches[player].pointer = Pointer{}
		}
	}
}

// Take returns the next step's input.
func (p *Party) Take() Step {
	var players Players
	for i, seat := range p.seats {
		if seat.Joined {
			players[i] = p.latches[i].take()
			players[i].Seat = seat
		}
	}
	p.runSeats = p.seats
	return NewStep(p.layout, players)
}

// IsPointing reports whether a player's pointer is active.
func (p *Party) IsPointing(player int) bool { return p.latches[player].pointer.Active }

// Pointing reports whether anyone's is.
func (p *Party) Pointing() bool {
	for player := range p.latches {
		if p.IsPointing(player) {
			return true
		}
	}
	return false
}

// DropPointer makes the pointer inactive until it moves.
func (p *Party) DropPointer() {
	for player := range p.latches {
		p.latches[player].pointer.Active = false
	}
}

// DropPresses forgets presses that were not meant for the game.
func (p *Party) DropPresses() {
	for player := range p.latches {
		p.latches[player].queued = nil
	}
}
