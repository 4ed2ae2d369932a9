package rules

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

const defaultTextSize = 24

// readItem reads a table that has a sprite, a shape or a text. Each kind reads
// only the fields that it uses, so a sprite's r or w stay the script's own.
func readItem(f *itemFields, item *scene.Item) (isItem bool, err error) {
	sprite, shape, text := f.inherited("sprite", f.sprite), f.inherited("shape", f.shape), f.inherited("text", f.text)
	hasSprite, hasShape, hasText := lua.LVAsBool(sprite), lua.LVAsBool(shape), lua.LVAsBool(text)
	var kind string
	var value lua.LValue
	switch {
	case hasSprite && hasShape, hasSprite && hasText, hasShape && hasText:
		return true, errors.New("an item must have only one of sprite, shape and text")
	case hasSprite:
		kind, value = "sprite", sprite
		readSprite(f, item, sprite)
	case hasShape:
		kind, value = "shape", shape
		readShape(f, item, shape)
	case hasText:
		kind, value = "text", text
		readText(f, item, text)
	default:
		return false, nil
	}
	if swarmOf(f.swarm) != nil {
		readPoses(f, item, f.optional("x", f.x, 0), f.optional("y", f.y, 0))
	} else {
		readPoses(f, item, f.needed("x", f.x), f.needed("y", f.y))
	}
	readColors(f, item)
	if f.err != nil {
		return true, &badItem{f.err, kind, value}
	}
	return true, nil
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
func withSuspect(err error, program *script.Program) error {
	if bad, ok := errors.AsType[*badItem](err); ok && len(program.Mods()) > 0 {
		if suspect := proofread.FaultAtMention(program, vm.Text(bad.value), bad.kind, ""); suspect.Mod() != "" {
			return fmt.Errorf("%w, perhaps from %v", err, suspect.Place)
		}
	}
	return err
}

func readSprite(f *itemFields, item *scene.Item, sprite lua.LValue) {
	name, ok := sprite.(lua.LString)
	if !ok || len(name) > maxNameLength {
		f.reject("sprite", sprite, "a name")
	}
	item.Kind, item.Content = scene.Sprite, string(name)
}

func readShape(f *itemFields, item *scene.Item, shape lua.LValue) {
	if f.choice("shape", shape, "rect", "circle") == 0 {
		item.Kind = scene.Rect
		item.W, item.H, item.Corner = length(f.needed("w", f.w)), length(f.needed("h", f.h)), length(f.optional("corner", f.corner, 0))
	} else {
		radius := length(f.needed("r", f.r))
		item.Kind, item.W, item.H, item.Corner = scene.Circle, 2*radius, 2*radius, radius
	}
	item.Stroke = length(f.optional("stroke", f.stroke, 0))
}

func readText(f *itemFields, item *scene.Item, text lua.LValue) {
	if !lua.LVCanConvToString(text) {
		f.reject("text", text, "a string or a number")
	}
	item.Kind, item.Content = scene.Text, vm.Text(text)
	item.H = length(f.optional("size", f.size, defaultTextSize))
	item.Align = scene.Align(f.choice("align", f.inherited("align", f.align), "center", "left", "right"))
	item.Font = scene.Font(f.choice("font", f.inherited("font", f.font), "bold", "regular", "mono"))
	item.Outline = f.optionalColor("outline_color", f.outlineColor, color.NRGBA{})
}

func readPoses(f *itemFields, item *scene.Item, x, y float64) {
	angle, scale := f.optional("angle", f.angle, 0), f.optional("scale", f.scale, 1)
	item.Current = scene.Pose{X: narrow(x), Y: narrow(y), Angle: narrow(angle), Scale: narrow(scale)}
	item.Previous = scene.Pose{
		X:     narrow(f.optional("prev_x", f.prevX, x)),
		Y:     narrow(f.optional("prev_y", f.prevY, y)),
		Angle: narrow(f.optional("prev_angle", f.prevAngle, angle)),
		Scale: narrow(f.optional("prev_scale", f.prevScale, scale)),
	}
	item.StretchX, item.StretchY = narrow(f.optional("stretch_x", f.stretchX, 1)), narrow(f.optional("stretch_y", f.stretchY, 1))
}

func readColors(f *itemFields, item *scene.Item) {
	item.Top = f.optionalColor("color", f.color, color.NRGBA{R: 0xFF, G: 0xFF, B: 0xFF, A: 0xFF})
	item.Bottom = f.optionalColor("bottom_color", f.bottomColor, item.Top)
	if opacity := f.optional("opacity", f.opacity, 1); opacity < 1 {
		item.Top.A = toByte(opacity * float64(item.Top.A) / 0xFF)
		item.Bottom.A = toByte(opacity * float64(item.Bottom.A) / 0xFF)
	}
}

// narrow keeps a huge number finite in 32 bits, and far off the field.
func narrow(n float64) float32 {
	if n < -1e9 || n > 1e9 {
		n = math.Copysign(1e9, n)
	}
	return float32(n)
}

// length treats a size that has shrunk past zero as zero.
func length(n float64) float32 { return narrow(max(n, 0)) }
