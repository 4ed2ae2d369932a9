package panel

import (
	"cmp"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// rightWidth is the width of the column of panels on the right.
const rightWidth = 364

// Slot is a panel in a dock.
type Slot struct {
	Panel Panel
	// Name completes the command "Show or hide the", and Key runs that command.
	Name string
	Key  input.Key
	// CtrlKeys go to the panel, while it is open, if they come with Ctrl.
	CtrlKeys []input.Key
	// TypeKey, with Ctrl, opens a Typist and gives it the keyboard. TypeCommand is the name of that command.
	TypeKey     input.Key
	TypeCommand string

	Open bool
	// Area is where Arrange last put it.
	Area ui.Rect
	// turn is higher for a panel that was shown later.
	turn int
}

// Dock is all the panels, open or not.
type Dock []*Slot

// mostOpenOn returns how many panels a side has room for. More would squeeze one another, or the field.
func mostOpenOn(side Side) int {
	if side == Bottom {
		return 1
	}
	return 3
}

// Show opens a panel. If its side is full, the one that was asked for longest ago makes way.
func (d Dock) Show(slot *Slot) {
	byTurn := func(a, b *Slot) int { return cmp.Compare(a.turn, b.turn) }
	slot.turn = slices.MaxFunc(d, byTurn).turn + 1
	slot.Open = true
	side := slot.Panel.Needs().Side
	if open := d.openOn(side); len(open) > mostOpenOn(side) {
		slices.MinFunc(open, byTurn).Close()
	}
}

// Toggle opens or closes a panel.
func (d Dock) Toggle(slot *Slot) {
	if slot.Open {
		slot.Close()
	} else {
		d.Show(slot)
	}
}

// CloseAll closes every panel.
func (d Dock) CloseAll() {
	for _, slot := range d {
		slot.Close()
	}
}

// Close closes the panel, which keeps what it holds.
func (s *Slot) Close() { s.Open = false }

// Arrange gives each open panel an area within room, and returns what is left for the field.
// The areas and the field never overlap, so nothing on the field can cover a panel.
func (d Dock) Arrange(room ui.Rect) (field ui.Rect) {
	field = room
	for _, slot := range d {
		slot.Area = ui.Rect{}
	}
	if column := d.openOn(Right); len(column) > 0 {
		field.Width -= rightWidth
		column.stack(ui.Rect{Left: field.Right(), Top: room.Top, Width: rightWidth, Height: room.Height})
	}
	for _, slot := range d.openOn(Bottom) {
		height := slot.Panel.Needs().Height
		field.Height -= height
		slot.Area = ui.Rect{Left: field.Left, Top: field.Bottom(), Width: field.Width, Height: height}
	}
	return field
}

// stack puts the panels under one another in a column.
func (d Dock) stack(column ui.Rect) {
	spare, sharers := column.Height, 0
	for _, slot := range d {
		height := slot.Panel.Needs().Height
		spare -= height
		if height == 0 {
			sharers++
		}
	}
	top := column.Top
	for _, slot := range d {
		height := slot.Panel.Needs().Height
		if height == 0 {
			height = spare / float32(sharers)
		}
		slot.Area = ui.Rect{Left: column.Left, Top: top, Width: column.Width, Height: height}
		top += height
	}
}

func (d Dock) openOn(side Side) (open Dock) {
	for _, slot := range d {
		if slot.Open && slot.Panel.Needs().Side == side {
			open = append(open, slot)
		}
	}
	return open
}

// At returns the open panel at a point, or nil.
func (d Dock) At(x, y float32) *Slot {
	for _, slot := range d {
		if slot.takesRoom() && slot.Area.Contains(x, y) {
			return slot
		}
	}
	return nil
}

// TakesRoom reports whether any panel is open beside the field.
func (d Dock) TakesRoom() bool { return slices.ContainsFunc(d, (*Slot).takesRoom) }

func (s *Slot) takesRoom() bool { return s.Open && s.Panel.Needs().Side != OnField }

// NeedsState reports whether an open panel reads the state of the tick on show.
func (d Dock) NeedsState() bool {
	return slices.ContainsFunc(d, func(slot *Slot) bool { return slot.Open && slot.Panel.Needs().State })
}

// OnEvent passes an event to each panel that listens.
func (d Dock) OnEvent(event session.Event) {
	for _, slot := range d {
		if listener, ok := slot.Panel.(Listener); ok {
			listener.OnEvent(event)
		}
	}
}

// SlotOf returns the slot of a panel that is in the dock.
func (d Dock) SlotOf(panel Panel) *Slot {
	return d[slices.IndexFunc(d, func(slot *Slot) bool { return slot.Panel == panel })]
}

// IsOpen reports whether a panel is in the dock and open.
func (d Dock) IsOpen(panel Panel) bool {
	return slices.ContainsFunc(d, func(slot *Slot) bool { return slot.Open && slot.Panel == panel })
}
