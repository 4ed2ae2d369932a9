package rules

import (
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
	"windfall/host/internal/tiled"
	"windfall/host/internal/vm/script"
)

// picture is a sprite that a level draws from.
type picture struct {
	sheet *sheet.Sheet
	// description is the table by which items name it. It needs no declaration, so a level may be read at any time and kept in state.
	description lua.LValue
	// density is how many of the map's pixels make a unit of the sprite.
	density float64
}

type pictureKey struct {
	reference string
	grid      sheet.Options
}

// pictureOfFrame also returns the level's number for the picture's first frame.
func (b *levelBuilder) pictureOfFrame(tileset *tiled.Tileset, frame int) (p picture, first int) {
	if tileset.Picture == "" {
		return b.wholePicture(tileset.Tiles[frame].Picture), frame
	}
	p = b.pictureOfTileset(tileset)
	if number := frame - tileset.FirstFrame + 1; number > frameLimit(p.sheet) {
		b.fail("it uses tile %d of the tileset %.60q, but the sprite %.60q has only %d; is that the picture that Tiled shows?",
			number, tileset.Name, p.sheet.Name, len(p.sheet.Frames))
	}
	return p, tileset.FirstFrame
}

func (b *levelBuilder) pictureOfTileset(t *tiled.Tileset) picture {
	_, density := tiled.PictureName(t.Picture)
	for _, size := range []int{t.TileWidth, t.TileHeight, t.Margin, t.Spacing} {
		if size%density != 0 || size > sheet.MaxSide {
			b.fail("the tileset %.60q has a size, margin or spacing of %d, and for %.100q each must be a multiple of %d up to %d",
				t.Name, size, t.Picture, density, sheet.MaxSide)
		}
	}
	grid := sheet.Options{FrameWidth: t.TileWidth / density, FrameHeight: t.TileHeight / density, Margin: t.Margin / density, Spacing: t.Spacing / density}
	return b.picture(t.Picture, grid)
}

// wholePicture asks for a grid of one frame, since with no grid at all Aseprite's data would divide the picture.
func (b *levelBuilder) wholePicture(reference string) picture {
	return b.picture(reference, sheet.Options{Spacing: 1})
}

func (b *levelBuilder) picture(reference string, options sheet.Options) picture {
	key := pictureKey{reference, options}
	if known, exists := b.pictures[key]; exists {
		return known
	}
	g := b.game
	name, density := b.findSprite(reference)
	declared := g.reader.sheets.find(name)
	options.Pixels = lua.LVAsBool(b.options.pixels) || b.options.pixels == lua.LNil && declared != nil && declared.Pixels
	divided, err := divideSprite(g.vm.Program(), name, options)
	// Scripts can then draw a tileset's frames by its name, too.
	if isTileset := options.FrameWidth > 0; err == nil && isTileset && declared == nil && g.phase == loading {
		_, err = g.declareSheet(name, options)
	}
	if err != nil {
		b.fail("the picture %.100q: %v", reference, err)
	}
	b.pictures[key] = picture{divided, g.vm.FromData(descriptionOf(name, options)), float64(density)}
	return b.pictures[key]
}

// findSprite goes by a picture's file name. Of several sprites with that name, it takes the one in the most of the same folders.
func (b *levelBuilder) findSprite(reference string) (name string, density int) {
	name, density = tiled.PictureName(reference)
	wanted := "/" + path.Dir(script.PlainPath(reference)) + "/" + text.Fold(name)
	known := b.game.vm.Program().AttachmentNames(script.SpriteFacts)
	b.game.vm.Spend(lookUpCost + 10*len(known))
	best, isOnPath := "", false
	for _, sprite := range known {
		switch {
		case strings.HasSuffix(wanted, "/"+sprite) && (!isOnPath || len(sprite) > len(best)):
			best, isOnPath = sprite, true
		case best == "" && path.Base(sprite) == text.Fold(name):
			best = sprite
		}
	}
	if best == "" {
		return name, density
	}
	return best, density
}
