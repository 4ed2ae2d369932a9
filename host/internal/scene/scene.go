// Package scene describes what to draw, as plain data.
package scene

import (
	"image/color"

	"windfall/host/internal/sheet"
)

// The field's size. Positions are in these units, whatever the window's size.
const (
	Width  = 1280
	Height = 720
)

// Kind says what an item is.
type Kind uint8

const (
	Sprite Kind = iota
	Rect
	Circle
	Text
	Line
	Polygon
	// A Group is followed in its list by its members.
	Group
	Tiles
)

// Align says which point of a line of text stands at its x.
type Align uint8

const (
	Center Align = iota
	Left
	Right
)

// Font is one of the bundled typefaces.
type Font uint8

const (
	Bold Font = iota
	Regular
	Mono
	Fonts // how many there are
)

// LineHeight is the distance between lines of text, in font sizes.
const LineHeight = 1.3

// Pose is the part of an item that is blended between steps.
type Pose struct{ X, Y, Angle, Scale float32 }

// Item is one thing to draw, around its centre.
type Item struct {
	// Content is a sprite's name or the text to show.
	Content           string
	Previous, Current Pose
	// Bodies, unless it is nil, makes the item a swarm: it is drawn once for each.
	Bodies *Bodies
	// Detail is nil for a sprite, a rectangle, a circle, and a text in a bundled font alone.
	Detail *Detail
	// Frame is nil unless the item is a declared sprite.
	Frame *sheet.Frame
	// StretchX and StretchY multiply the scale along the item's own axes.
	StretchX, StretchY float32
	// W and H are a shape's size, Corner its corners' radius, and Stroke the
	// width of its outline, or 0 to fill it. H is also a text's font size.
	W, H, Corner, Stroke float32
	// Top and Bottom are the colours at those edges. They tint a sprite.
	Top, Bottom color.NRGBA
	// Outline is the colour around a text's letters.
	Outline  color.NRGBA
	Kind     Kind
	Align    Align
	Font     Font
	HiddenIn HideFlags
}

// HideFlags is a set of conditions, under any of which an item is not drawn.
type HideFlags uint8

const (
	OnTitle HideFlags = 1 << iota
	ReducedMotion
	FullMotion
)

// PoseAt returns the pose at alpha, from 0 (previous) to 1 (current). What did
// not change in the step stays exactly where it is.
func (item *Item) PoseAt(alpha float32) Pose {
	from, to := item.Previous, item.Current
	return Pose{
		X:     from.X + (to.X-from.X)*alpha,
		Y:     from.Y + (to.Y-from.Y)*alpha,
		Angle: from.Angle + (to.Angle-from.Angle)*alpha,
		Scale: from.Scale + (to.Scale-from.Scale)*alpha,
	}
}

// Scene is one frame. Its three lists are drawn in order, each from back to front.
type Scene struct {
	// Game is drawn at Alpha of the way between its last two steps.
	Game  []Item
	Alpha float32
	// OverField is what the host draws in the field's own units, such as trails and menus.
	OverField []Item
	// Field is where those two go. Nothing clips them to it, so Overlay must cover what lies around it.
	Field Placement
	// Overlay is what the host draws around the field, such as its panels.
	Overlay []Item

	// HideFlags are the conditions that hold now. An item of Game that is hidden in one of them is not drawn.
	HideFlags HideFlags
	// ShakeX and ShakeY move the game alone.
	ShakeX, ShakeY float32
	Bindings       BindingNames
}

// WindowState is how the window should be, apart from its picture.
type WindowState struct {
	Title                  string
	Fullscreen, HideCursor bool
}

// Color unpacks 0xRRGGBBAA.
func Color(rgba uint32) color.NRGBA {
	return color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
}

// Pack is the reverse of Color.
func Pack(c color.NRGBA) uint32 {
	return uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A)
}

// Box returns a still, filled rectangle, placed by its top left corner.
func Box(left, top, w, h, corner float32, fill color.NRGBA) Item {
	item := still(Rect, left+w/2, top+h/2, fill)
	item.W, item.H = w, h
	item.Corner = corner
	return item
}

// Label returns still text.
func Label(text string, x, y, size float32, font Font, align Align, ink color.NRGBA) Item {
	item := still(Text, x, y, ink)
	item.Content = text
	item.H = size
	item.Font = font
	item.Align = align
	return item
}

// Picture returns a still sprite.
func Picture(name string, x, y, scale float32) Item {
	item := still(Sprite, x, y, Color(0xFFFFFFFF))
	item.Content = name
	item.StretchX, item.StretchY = scale, scale
	return item
}

func still(kind Kind, x, y float32, c color.NRGBA) Item {
	pose := Pose{X: x, Y: y, Scale: 1}
	return Item{Kind: kind, Previous: pose, Current: pose, StretchX: 1, StretchY: 1, Top: c, Bottom: c}
}

// CloneItems returns items that a game's next snapshots leave alone. It never returns nil, which stands for no picture.
func CloneItems(items []Item) []Item {
	clone := append([]Item{}, items...)
	for i := range clone {
		clone[i].Bodies = clone[i].Bodies.Clone()
	}
	return clone
}
