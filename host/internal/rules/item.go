package rules

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// readItem reads a table that has a sprite, a shape or a text. Each kind reads
// only the fields that it uses, so a sprite's r or w stay the script's own.
func readItem(f *itemFields, item *scene.Item) (isItem bool, err error) {
	sprite := f.inherited("sprite", f.sprite)
	shape := f.inherited("shape", f.shape)
	text := f.inherited("text", f.text)
	hasSprite, hasShape, hasText := lua.LVAsBool(sprite), lua.LVAsBool(shape), lua.LVAsBool(text)
	var kind string
	var value lua.LValue
	var frames *sheet.Sheet
	switch {
	case hasSprite && hasShape, hasSprite && hasText, hasShape && hasText && !isParagraph(f, shape):
		return true, errors.New("an item must have only one of sprite, shape and text")
	case hasSprite:
		kind = "sprite"
		value = sprite
		frames = readSprite(f, item, sprite)
	case hasShape:
		kind = "shape"
		value = shape
		readShape(f, item, shape)
	case hasText:
		kind = "text"
		value = text
		readText(f, item, text, "center", "left", "right")
	default:
		return false, nil
	}
	mayLackPosition := f.isInGroup || swarmOf(f.swarm) != nil || hasShape && item.Detail != nil
	readPoses(f, item, f.coordinate("x", f.x, &f.last.x, mayLackPosition), f.coordinate("y", f.y, &f.last.y, mayLackPosition))
	if item.Kind != scene.Group {
		readColors(f, item)
	}
	if frames != nil && f.err == nil {
		readFrame(f, item, frames)
	}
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

// withLikelyPlace adds a mod's line that mentions a bad item, since snapshot() itself is seldom the mod's.
func withLikelyPlace(err error, program *script.Program) error {
	if bad, ok := errors.AsType[*badItem](err); ok && len(program.Mods()) > 0 {
		if mention := proofread.FaultAtMention(program, vm.Text(bad.value), bad.kind, ""); mention.Mod() != "" {
			return fmt.Errorf("%w, perhaps from %v", err, mention.Place)
		}
	}
	return err
}

// readSprite returns the sprite's sheet, or nil if it was neither declared nor described.
func readSprite(f *itemFields, item *scene.Item, sprite lua.LValue) *sheet.Sheet {
	item.Kind = scene.Sprite
	if description, ok := sprite.(*lua.LTable); ok && !f.isFirstEdition {
		described := f.describedSheet("sprite", description)
		if described != nil {
			item.Content = described.Name
		}
		return described
	}
	name, ok := sprite.(lua.LString)
	if !ok || len(name) > maxNameLength {
		f.reject("sprite", sprite, "a name")
	}
	item.Content = string(name)
	return f.sheets.find(item.Content)
}

// shapeNames begins with the two shapes of the first edition.
func shapeNames() []string {
	return []string{"rect", "circle", "line", "polygon", "group", "player", "tiles", paragraphShape}
}

// readShape leaves x and y optional for a shape that gets a Detail. Such a shape looks its
// own fields up with f.get, since each field of itemFields adds to the cost of every item.
func readShape(f *itemFields, item *scene.Item, shape lua.LValue) {
	names := shapeNames()
	if f.isFirstEdition {
		names = names[:2]
	}
	name := names[f.choice("shape", shape, names...)]
	if word, isWord := shape.(lua.LString); f.err != nil && isWord && !f.isFirstEdition {
		if text.Nearest(string(word), names) != "" {
			f.err = fmt.Errorf("%w%s", f.err, text.Suggest(string(word), names))
		}
	}
	switch name {
	case "rect":
		readRect(f, item)
	case "circle":
		readCircle(f, item)
	case "line":
		readLine(f, item)
	case "polygon":
		readPolygon(f, item)
	case "group":
		readGroup(f, item)
	case "player":
		readGroup(f, item)
		item.Detail.Grouping.IsPlayer = true
	case "tiles":
		readTiles(f, item)
	case paragraphShape:
		readParagraph(f, item)
	}
}

func readRect(f *itemFields, item *scene.Item) {
	item.Kind = scene.Rect
	item.W = length(f.required("w", f.w))
	item.H = length(f.required("h", f.h))
	item.Corner = length(f.optional("corner", f.corner, 0))
	item.Stroke = length(f.optional("stroke", f.stroke, 0))
}

func readCircle(f *itemFields, item *scene.Item) {
	radius := length(f.required("r", f.r))
	item.Kind = scene.Circle
	item.W, item.H = 2*radius, 2*radius
	item.Corner = radius
	item.Stroke = length(f.optional("stroke", f.stroke, 0))
}

func readPoses(f *itemFields, item *scene.Item, x, y float64) {
	angle, scale := f.optional("angle", f.angle, 0), f.optional("scale", f.scale, 1)
	item.Current = scene.Pose{X: toFloat32(x), Y: toFloat32(y), Angle: toFloat32(angle), Scale: toFloat32(scale)}
	item.Previous = scene.Pose{
		X:     toFloat32(f.optional("prev_x", f.prevX, x)),
		Y:     toFloat32(f.optional("prev_y", f.prevY, y)),
		Angle: toFloat32(f.optional("prev_angle", f.prevAngle, angle)),
		Scale: toFloat32(f.optional("prev_scale", f.prevScale, scale)),
	}
	item.StretchX = toFloat32(f.optional("stretch_x", f.stretchX, 1))
	item.StretchY = toFloat32(f.optional("stretch_y", f.stretchY, 1))
}

func readColors(f *itemFields, item *scene.Item) {
	item.Top = f.optionalColor("color", f.color, color.NRGBA{R: 0xFF, G: 0xFF, B: 0xFF, A: 0xFF})
	item.Bottom = f.optionalColor("bottom_color", f.bottomColor, item.Top)
	if opacity := f.optional("opacity", f.opacity, 1); opacity < 1 {
		item.Top.A = toByte(opacity * float64(item.Top.A) / 0xFF)
		item.Bottom.A = toByte(opacity * float64(item.Bottom.A) / 0xFF)
	}
}

// toFloat32 keeps a huge number finite in 32 bits, and far off the field.
func toFloat32(n float64) float32 {
	if n < -1e9 || n > 1e9 {
		n = math.Copysign(1e9, n)
	}
	return float32(n)
}

// length treats a size that has shrunk past zero as zero.
func length(n float64) float32 { return toFloat32(max(n, 0)) }
