package hit

import (
	"image"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

// Sprites are the pictures that items name. Density is the number of pixels to a unit of the field.
type Sprites interface {
	SpriteSize(name string) (size image.Point, density float32, err error)
	Sprite(name string) (pixels *image.RGBA, density float32, err error)
}

const (
	// missingSide is the size of the box that stands for a sprite which cannot be read.
	missingSide = 64
	// A sprite with more pixels than this counts as solid, since decoding it would keep a click waiting.
	mostDecodedPixels = 1 << 20
)

// shapes knows what each kind of item covers, in the item's own coordinates.
type shapes struct {
	sprites Sprites
	alpha   float32
	fonts   typeface.Set
	byName  map[string]*sprite
}

type sprite struct {
	size    image.Point
	density float64
	// pixels are decoded when a point first falls on the sprite. They stay nil if they cannot be.
	pixels    *image.RGBA
	wasNeeded bool
}

func newShapes(sprites Sprites, alpha float32) shapes {
	return shapes{sprites: sprites, alpha: alpha, byName: map[string]*sprite{}}
}

func (s *shapes) sprite(name string) *sprite {
	if s.byName[name] == nil {
		size, density, err := s.sprites.SpriteSize(name)
		if err != nil {
			size, density = image.Pt(missingSide, missingSide), 1
		}
		s.byName[name] = &sprite{size: size, density: float64(density)}
	}
	return s.byName[name]
}

func (s *shapes) boundsOf(item *scene.Item) scene.Bounds {
	switch item.Kind {
	case scene.Sprite:
		if item.Frame != nil {
			return centred(item.Frame.Units())
		}
		found := s.sprite(item.Content)
		return centred(float64(found.size.X)/found.density, float64(found.size.Y)/found.density)
	case scene.Text:
		return s.boundsOfText(item)
	case scene.Line, scene.Polygon:
		bounds := scene.NoBounds()
		for i := range item.Detail.Path.Points {
			bounds = bounds.With(item.Detail.Path.PointAt(i, s.alpha))
		}
		return bounds.Grown(float64(item.Stroke) / 2)
	case scene.Tiles:
		tiling := &item.Detail.Tiling
		return scene.Bounds{Right: float64(tiling.Map.Columns) * tiling.TileWidth, Bottom: float64(tiling.Map.Rows) * tiling.TileHeight}
	}
	return centred(float64(item.W), float64(item.H))
}

func centred(width, height float64) scene.Bounds {
	return scene.Bounds{Left: -width / 2, Top: -height / 2, Right: width / 2, Bottom: height / 2}
}

func (s *shapes) boundsOfText(item *scene.Item) scene.Bounds {
	width, height := s.fonts.Measure(s.fonts.FamilyOf(item), item.Content, float64(item.H))
	shareToTheLeft := map[scene.Align]float64{scene.Center: 0.5, scene.Right: 1}[item.Align]
	left, top := -shareToTheLeft*width, -height/2
	if item.Detail != nil && item.Detail.IsParagraph {
		left += shareToTheLeft * float64(item.W)
		top = 0
	}
	return scene.Bounds{Left: left, Top: top, Right: left + width, Bottom: top + height}
}

// coverOf returns how opaque an item's shape is at a point, from 0 to 1.
func (s *shapes) coverOf(item *scene.Item, x, y float64) float64 {
	isCovered := contains(s.boundsOf(item), x, y)
	switch item.Kind {
	case scene.Sprite:
		if isCovered {
			return s.coverOfSprite(item, x, y)
		}
	case scene.Rect, scene.Circle:
		depth := depthInBox(item, x, y)
		isCovered = depth >= 0 && (item.Stroke == 0 || depth <= float64(item.Stroke))
	case scene.Line, scene.Polygon:
		isCovered = s.pathCovers(item, x, y)
	}
	if isCovered {
		return 1
	}
	return 0
}

func (s *shapes) coverOfSprite(item *scene.Item, x, y float64) float64 {
	found := s.sprite(item.Content)
	if !found.wasNeeded && found.size.X*found.size.Y <= mostDecodedPixels {
		found.wasNeeded = true
		found.pixels, _, _ = s.sprites.Sprite(item.Content) // The window has warned of a sprite that cannot be read.
	}
	if found.pixels == nil {
		return 1
	}
	bounds := s.boundsOf(item)
	pixel := image.Pt(int((x-bounds.Left)*found.density), int((y-bounds.Top)*found.density))
	if frame := item.Frame; frame != nil {
		pixel = pixel.Sub(frame.Offset).Add(frame.Source.Min)
		if !pixel.In(frame.Source) {
			return 0
		}
	}
	return float64(found.pixels.RGBAAt(pixel.X, pixel.Y).A) / 0xFF
}

// depthInBox returns how far a point is inside the edge of a rectangle with round corners. A circle is one of those.
func depthInBox(item *scene.Item, x, y float64) float64 {
	corner := float64(min(item.Corner, item.W/2, item.H/2))
	beyondX := math.Abs(x) - float64(item.W)/2 + corner
	beyondY := math.Abs(y) - float64(item.H)/2 + corner
	return corner - math.Hypot(max(beyondX, 0), max(beyondY, 0)) - min(max(beyondX, beyondY), 0)
}

// pathCovers counts the edges to the right of a point for a filled polygon, and measures the way to each for any other path.
func (s *shapes) pathCovers(item *scene.Item, x, y float64) bool {
	path := &item.Detail.Path
	isFilled := item.Kind == scene.Polygon && item.Stroke == 0
	edges := len(path.Points)
	if item.Kind == scene.Line && !path.IsClosed {
		edges--
	}
	isInside := false
	for i := range edges {
		fromX, fromY := path.PointAt(i, s.alpha)
		toX, toY := path.PointAt((i+1)%len(path.Points), s.alpha)
		alongX, alongY := toX-fromX, toY-fromY
		if (fromY > y) != (toY > y) && x < fromX+alongX*(y-fromY)/alongY {
			isInside = !isInside
		}
		share := min(max(((x-fromX)*alongX+(y-fromY)*alongY)/(alongX*alongX+alongY*alongY), 0), 1)
		if !isFilled && math.Hypot(fromX+share*alongX-x, fromY+share*alongY-y) <= float64(item.Stroke)/2 {
			return true
		}
	}
	return isFilled && isInside
}
