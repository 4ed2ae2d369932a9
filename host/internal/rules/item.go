package rules

import (
	"errors"
	"fmt"
	"image/color"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
)

const defaultTextSize = 24

// readItem reads a table that has a sprite, a shape or a text. Each kind reads
// only the fields that it uses, so a sprite's r or w stay the script's own.
func readItem(f *fields) (item scene.Item, isItem bool, err error) {
	sprite, shape, text := f.get("sprite"), f.get("shape"), f.get("text")
	hasSprite, hasShape, hasText := lua.LVAsBool(sprite), lua.LVAsBool(shape), lua.LVAsBool(text)
	var kind string
	var value lua.LValue
	switch {
	case hasSprite && hasShape, hasSprite && hasText, hasShape && hasText:
		return item, true, errors.New("an item must have only one of sprite, shape and text")
	case hasSprite:
		kind, value = "sprite", sprite
		readSprite(f, &item, sprite)
	case hasShape:
		kind, value = "shape", shape
		readShape(f, &item)
	case hasText:
		kind, value = "text", text
		readText(f, &item, text)
	default:
		return item, false, nil
	}
	readPoses(f, &item)
	readColors(f, &item)
	if f.err != nil {
		return item, true, &badItem{f.err, kind, value}
	}
	return item, true, nil
}

// badItem knows the item's sprite, shape or text, which is all that can lead to the line that made it.
type badItem struct {
	cause error
	kind  string
	value lua.LValue
}

func (b *badItem) Error() string {
	return fmt.Sprintf("%v (in the item with %s = %s)", b.cause, b.kind, vm.Describe(b.value))
}

// withSuspect adds a mod's line that mentions a bad item, since snapshot() itself is seldom the mod's.
func withSuspect(err error, program *vm.Program) error {
	if bad, ok := errors.AsType[*badItem](err); ok && len(program.Mods()) > 0 {
		if suspect := program.FaultAbout(vm.Text(bad.value), bad.kind, ""); suspect.Mod() != "" {
			return fmt.Errorf("%w, perhaps from %v", err, suspect.Place)
		}
	}
	return err
}

func readSprite(f *fields, item *scene.Item, sprite lua.LValue) {
	name, ok := sprite.(lua.LString)
	if !ok || len(name) > maxNameLength {
		f.reject("sprite", sprite, "a name")
	}
	item.Kind, item.Content = scene.Sprite, string(name)
}

func readShape(f *fields, item *scene.Item) {
	if f.choice("shape", "rect", "circle") == 0 {
		item.Kind = scene.Rect
		item.W, item.H, item.Corner = length(f.number("w")), length(f.number("h")), length(f.numberOr("corner", 0))
	} else {
		radius := length(f.number("r"))
		item.Kind, item.W, item.H, item.Corner = scene.Circle, 2*radius, 2*radius, radius
	}
	item.Stroke = length(f.numberOr("stroke", 0))
}

func readText(f *fields, item *scene.Item, text lua.LValue) {
	if !lua.LVCanConvToString(text) {
		f.reject("text", text, "a string or a number")
	}
	item.Kind, item.Content = scene.Text, vm.Text(text)
	item.H = length(f.numberOr("size", defaultTextSize))
	item.Align = scene.Align(f.choice("align", "center", "left", "right"))
	item.Font = scene.Font(f.choice("font", "bold", "regular", "mono"))
	item.Outline = f.colorOr("outline_color", color.NRGBA{})
}

func readPoses(f *fields, item *scene.Item) {
	x, y, angle, scale := f.number("x"), f.number("y"), f.numberOr("angle", 0), f.numberOr("scale", 1)
	item.Current = scene.Pose{X: narrow(x), Y: narrow(y), Angle: narrow(angle), Scale: narrow(scale)}
	item.Previous = scene.Pose{
		X:     narrow(f.numberOr("prev_x", x)),
		Y:     narrow(f.numberOr("prev_y", y)),
		Angle: narrow(f.numberOr("prev_angle", angle)),
		Scale: narrow(f.numberOr("prev_scale", scale)),
	}
	item.StretchX, item.StretchY = narrow(f.numberOr("stretch_x", 1)), narrow(f.numberOr("stretch_y", 1))
}

func readColors(f *fields, item *scene.Item) {
	item.Top = f.colorOr("color", color.NRGBA{R: 0xFF, G: 0xFF, B: 0xFF, A: 0xFF})
	item.Bottom = f.colorOr("bottom_color", item.Top)
	if opacity := f.numberOr("opacity", 1); opacity < 1 {
		item.Top.A = toByte(opacity * float64(item.Top.A) / 0xFF)
		item.Bottom.A = toByte(opacity * float64(item.Bottom.A) / 0xFF)
	}
}

// narrow keeps a huge number finite in 32 bits, and far off the field.
func narrow(n float64) float32 { return float32(min(max(n, -1e9), 1e9)) }

// length treats a size that has shrunk past zero as zero.
func length(n float64) float32 { return narrow(max(n, 0)) }
