package app

import (
	"fmt"

	"windfall/host/internal/input"
	"windfall/host/internal/notice"
	"windfall/host/internal/session"
)

// invitationTicks is for how long a run begins by saying how to join.
const invitationTicks = 5 * session.StepsPerSecond

// feedParty lets people join while the run is being played, and gives the game its events.
func (r *inputRouter) feedParty(events input.Events) {
	a := r.app
	r.followRun()
	switch {
	case a.screens.isLive() && !a.options.Session.Bot && !events.Away:
		r.admit(events)
	case is[*titleScreen](a.screens.root()), is[*resultsScreen](a.screens.top()) && r.party.IsAlone():
		// The pad that starts the run is player 1's. Keys prove less, since people launch a game with those and then take a pad.
		if len(events.Pressed) > 0 {
			r.party.Reset(0)
		}
		for _, press := range events.PadPresses {
			r.party.Reset(input.PadSource(press.ID))
		}
	}
	r.party.Feed(events)
}

// take returns the next step's input. The run may have moved since the last poll.
func (r *inputRouter) take() input.Step {
	r.followRun()
	return r.party.Take()
}

// followRun seats the players who had joined at the tick on show. A new run has no step yet, and so keeps the players of the last.
func (r *inputRouter) followRun() {
	a := r.app
	if !a.screens.hasPlayersRun() || r.controls.declared.Input.PlayerCount() == 1 {
		return
	}
	run := a.session.Run()
	if run.Progress().Tick > 0 {
		r.party.Follow(run.TrialStep().Input)
	} else if inputs := &run.History().Inputs; inputs.Len() > 0 {
		r.party.Follow(inputs.At(0))
	}
}

func (r *inputRouter) admit(events input.Events) {
	before := r.party
	for _, player := range r.party.Admit(events) {
		verb := "joined"
		if before.Seat(player).Joined {
			verb = "is back"
		}
		// Nobody needs to be told that player 1 has begun to play.
		if player > 0 || before.Seat(0).Source != 0 {
			r.app.notices.Add(notice.News, fmt.Sprintf("Player %d %s: %s", player+1, verb, r.describeSeat(player)))
		}
	}
}

// describeSeat says what a player plays with.
func (r *inputRouter) describeSeat(player int) string {
	seat := r.party.Seat(player)
	pad, hasPad := seat.Source.Pad()
	set, hasKeys := seat.Source.KeySet()
	switch {
	case !seat.Joined:
		return "Not joined"
	case hasPad && r.party.IsWaiting(player):
		return "Gamepad unplugged"
	case hasPad:
		return fmt.Sprint("Gamepad ", pad+1)
	case hasKeys:
		keymap := r.party.Keymap()
		var directions string
		for _, control := range []input.Control{input.Up, input.Left, input.Down, input.Right} {
			if keys := keymap[set].On(control, input.Keyboard); len(keys) > 0 {
				directions += " " + r.app.keys.of(keys[0])
			}
		}
		return "Keys" + directions
	}
	return "Any device"
}

// deviceOf returns the device whose keys a player's prompts name.
func (r *inputRouter) deviceOf(player int) input.Device {
	seat := r.party.Seat(player)
	_, hasPad := seat.Source.Pad()
	bindings := r.party.BindingsOf(player)
	switch {
	case player == 0 && r.party.IsAlone():
		return r.deviceInUse()
	case hasPad:
		return input.Gamepad
	case r.party.IsPointing(player):
		return input.Mouse
	case !seat.Joined && (r.party.HasFreePad() || len(bindings.On(input.Left, input.Keyboard)) == 0):
		return input.Gamepad
	}
	return input.Keyboard
}

// joiningStatus says who has lost a pad or, early in a run, how to join. Otherwise it is empty.
func (r *inputRouter) joiningStatus() string {
	count := r.controls.declared.Input.PlayerCount()
	if count == 1 || r.app.options.Session.Bot {
		return ""
	}
	for player := range count {
		if _, hadPad := r.party.Seat(player).Source.Pad(); hadPad && r.party.IsWaiting(player) {
			return fmt.Sprintf("Player %d: plug the gamepad in, or press a button on a free device", player+1)
		}
	}
	if r.party.Seat(count-1).Joined || r.app.session.Progress().Tick > invitationTicks {
		return ""
	}
	if key := r.party.JoiningKey(); key != 0 {
		return fmt.Sprintf("To join, press %s or a button on a free gamepad", r.app.keys.of(key))
	}
	return "To join, press a button on a free gamepad"
}
