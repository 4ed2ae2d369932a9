package rules

import (
	"image/color"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// maxWalked keeps the cost of an item from growing with the fields that are the script's own.
const maxWalked = 32

// itemFields holds those of a table's own fields that the host knows, and nil for the rest.
// An item lacks most of them, and one walk through it costs a third of looking each up.
type itemFields struct {
	fieldReader
	// inherits is set if a field that is nil here has to be looked up: the table has a class, or was too large to walk.
	inherits bool
	fonts    *fonts
	// isFirstEdition is set for the scripts of an old replay, which know only rectangles and circles.
	isFirstEdition bool
	sheets         sheets
	// isInGroup makes x and y optional, since the group says where its items are.
	isInGroup bool
	// last is likely to be the position that this item had in the snapshot before.
	last *position

	// swarm is never asked of a class, which may refuse names that it does not expect.
	sprite, shape, text, swarm, fade                lua.LValue
	x, y, angle, scale                              lua.LValue
	prevX, prevY, prevAngle, prevScale              lua.LValue
	stretchX, stretchY, color, bottomColor, opacity lua.LValue
	w, h, corner, r, stroke                         lua.LValue
	size, align, font, outlineColor                 lua.LValue
}

type position struct{ x, y coordinate }

// coordinate spares fetching a number that has not changed. gopher-lua leaves each number in the memory where it was
// made, far from its table, and fetching an old one takes half as long as reading all the rest of an item.
type coordinate struct {
	value  lua.LValue
	number float64
}

func (f *itemFields) collect(machine *vm.VM, t *lua.LTable) {
	f.vm = machine
	f.table = t
	f.inherits = t.Metatable != lua.LNil
	if len(table.Of(t).Named()) > maxWalked {
		f.inherits = true
		f.swarm = t.RawGetString("swarm")
		return
	}
	for name, value := range table.Of(t).Named() {
		switch name {
		case "sprite":
			f.sprite = value
		case "shape":
			f.shape = value
		case "text":
			f.text = value
		case "swarm":
			f.swarm = value
		case "fade":
			f.fade = value
		case "x":
			f.x = value
		case "y":
			f.y = value
		case "angle":
			f.angle = value
		case "scale":
			f.scale = value
		case "prev_x":
			f.prevX = value
		case "prev_y":
			f.prevY = value
		case "prev_angle":
			f.prevAngle = value
		case "prev_scale":
			f.prevScale = value
		case "stretch_x":
			f.stretchX = value
		case "stretch_y":
			f.stretchY = value
		case "color":
			f.color = value
		case "bottom_color":
			f.bottomColor = value
		case "opacity":
			f.opacity = value
		case "w":
			f.w = value
		case "h":
			f.h = value
		case "corner":
			f.corner = value
		case "r":
			f.r = value
		case "stroke":
			f.stroke = value
		case "size":
			f.size = value
		case "align":
			f.align = value
		case "font":
			f.font = value
		case "outline_color":
			f.outlineColor = value
		}
	}
}

// inherited takes one of the table's own fields, and returns what a script would find there.
func (f *itemFields) inherited(name string, own lua.LValue) lua.LValue {
	switch {
	case own != nil:
		return own
	case f.inherits:
		return f.get(name)
	}
	return lua.LNil
}

// coordinate reads x or y, and remembers it in last.
func (f *itemFields) coordinate(name string, own lua.LValue, last *coordinate, isOptional bool) float64 {
	switch {
	case own == nil && isOptional:
		return f.optional(name, own, 0)
	case own == nil:
		return f.required(name, own)
	case table.AreCopies(own, last.value):
		return last.number
	}
	number := f.finite(name, own)
	if f.err == nil {
		*last = coordinate{own, number}
	}
	return number
}

func (f *itemFields) required(name string, own lua.LValue) float64 {
	return f.finite(name, f.inherited(name, own))
}

func (f *itemFields) optional(name string, own lua.LValue, fallback float64) float64 {
	if own == nil && !f.inherits {
		return fallback
	}
	return f.finiteOrInherited(name, own, fallback)
}

// finiteOrInherited is a function of its own so that optional is small enough to be inlined.
func (f *itemFields) finiteOrInherited(name string, own lua.LValue, fallback float64) float64 {
	return f.finiteOr(name, f.inherited(name, own), fallback)
}

func (f *itemFields) optionalColor(name string, own lua.LValue, fallback color.NRGBA) color.NRGBA {
	if own == nil && !f.inherits {
		return fallback
	}
	return f.colorOr(name, f.inherited(name, own), fallback)
}
