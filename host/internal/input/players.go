package input

import (
	"slices"
	"strings"
	"unique"
)

const (
	MaxPlayers = 4
	// MaxButtons is how many the rules and their mods may declare together.
	MaxButtons = 32
	// MaxNameLength is for a button, in bytes.
	MaxNameLength = 60
)

// Player is what one player does in a step.
type Player struct {
	X, Y, AimX, AimY Axis
	Pointer          Pointer
	Held, Pressed    ButtonSet
	Seat
}

// Players are those of one step, player 1 first.
type Players [MaxPlayers]Player

// ButtonSet has a bit for primary, one for secondary, and then one for each name of a Layout.
type ButtonSet uint64

const (
	PrimaryButton ButtonSet = 1 << iota
	SecondaryButton
	firstDeclaredButton

	basicButtons = PrimaryButton | SecondaryButton
)

// DeclaredButton returns the bit of a layout's name, counted from 0.
func DeclaredButton(index int) ButtonSet { return firstDeclaredButton << index }

// Has reports whether the set has a button.
func (s ButtonSet) Has(button ButtonSet) bool { return s&button != 0 }

// Layout is the names of some declared buttons, one a line. A step carries the layout
// that it was made with, so its buttons keep their meaning under rules that declare others.
type Layout string

// layoutOf takes names that are not empty, and have no line break.
func layoutOf(names ...string) Layout { return Layout(strings.Join(names, "\n")) }

// Names returns the names in order.
func (l Layout) Names() []string {
	if l == "" {
		return nil
	}
	return strings.Split(string(l), "\n")
}

// IsValid reports whether rules could have declared these buttons, and at least one.
func (l Layout) IsValid() bool {
	if l == "" || len(l) > MaxButtons*(MaxNameLength+1) {
		return false
	}
	names := l.Names()
	return len(names) <= MaxButtons && !slices.Contains(names, "")
}

// translate returns a set with the bits of another layout, less the buttons which that lacks.
func (l Layout) translate(set ButtonSet, to Layout) ButtonSet {
	translated := set & basicButtons
	if translated == set {
		return set
	}
	toNames := to.Names()
	for i, name := range l.Names() {
		if index := slices.Index(toNames, name); index >= 0 && set.Has(DeclaredButton(i)) {
			translated |= DeclaredButton(index)
		}
	}
	return translated
}

// declaredInput is all of a step that is not in its other fields.
type declaredInput struct {
	layout  Layout
	players Players
}

// NewStep returns the step of some players, whose buttons are those of a layout.
func NewStep(layout Layout, players Players) Step {
	first := players[0]
	step := Step{X: first.X, Y: first.Y, Pointer: first.Pointer, Held: first.Held.basic(), Pressed: first.Pressed.basic()}
	players[0] = Player{
		AimX: first.AimX, AimY: first.AimY,
		Held: first.Held &^ basicButtons, Pressed: first.Pressed &^ basicButtons,
		Seat: Seat{Source: first.Source},
	}
	if declared := (declaredInput{layout, players}); declared != (declaredInput{}) {
		step.declared = unique.Make(declared)
	}
	return step
}

// isBasic reports whether the step has nothing but its exported fields.
func (s Step) isBasic() bool { return s.declared == unique.Handle[declaredInput]{} }

// Layout returns the one that the step was made with.
func (s Step) Layout() Layout {
	if s.isBasic() {
		return ""
	}
	return s.declared.Value().layout
}

// Players returns what each player does, with the buttons as a layout has them. Player 1 has always joined.
func (s Step) Players(layout Layout) (players Players) {
	if !s.isBasic() {
		players = s.declared.Value().players
	}
	first := &players[0]
	first.X, first.Y, first.Pointer = s.X, s.Y, s.Pointer
	first.Held |= s.Held.set()
	first.Pressed |= s.Pressed.set()
	first.Joined = true
	if own := s.Layout(); own != layout {
		for i, player := range players {
			players[i].Held = own.translate(player.Held, layout)
			players[i].Pressed = own.translate(player.Pressed, layout)
		}
	}
	return players
}

// AtRest returns the step of players who let go of everything. They stay in the game, and a mouse stays where it was.
func (s Step) AtRest() Step {
	var resting Players
	for i, player := range s.Players(s.Layout()) {
		resting[i] = Player{Pointer: player.Pointer, Seat: player.Seat}
	}
	return NewStep(s.Layout(), resting)
}

// WithPressesOf returns the step with the presses of some others in place of its own. A press counts as held.
func (s Step) WithPressesOf(others []Step) Step {
	layout := s.Layout()
	players := s.Players(layout)
	for i := range players {
		players[i].Pressed = 0
	}
	for _, other := range others {
		for i, player := range other.Players(layout) {
			players[i].Pressed |= player.Pressed
			players[i].Held |= player.Pressed
		}
	}
	return NewStep(layout, players)
}

func (s ButtonSet) basic() Buttons {
	return Buttons{Primary: s.Has(PrimaryButton), Secondary: s.Has(SecondaryButton)}
}

func (b Buttons) set() (set ButtonSet) {
	if b.Primary {
		set |= PrimaryButton
	}
	if b.Secondary {
		set |= SecondaryButton
	}
	return set
}
