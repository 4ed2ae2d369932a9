package export

import (
	"fmt"
	"image"

	"golang.org/x/image/draw"

	"windfall/host/internal/pack"
)

const (
	// iconSprite is the window's icon too.
	iconSprite = "icon"
	iconSide   = 512
	// maxPixelArtSide is the size up to which an icon is taken for pixel art, and is enlarged with sharp edges.
	maxPixelArtSide = 64
)

// readIcon fits the game's icon into the middle of a square.
func readIcon(assets pack.Assets) (image.Image, error) {
	sprite, _, err := assets.Sprite(iconSprite)
	if err != nil {
		return nil, fmt.Errorf("the game's icon: %w", err)
	}
	size := sprite.Rect.Size()
	side := max(size.X, size.Y)
	var scaler draw.Scaler = draw.CatmullRom
	if side <= maxPixelArtSide {
		scaler = draw.NearestNeighbor
	}
	icon := image.NewRGBA(image.Rect(0, 0, iconSide, iconSide))
	fitted := size.Mul(iconSide).Div(side)
	corner := icon.Rect.Max.Sub(fitted).Div(2)
	scaler.Scale(icon, image.Rectangle{corner, corner.Add(fitted)}, sprite, sprite.Rect, draw.Src, nil)
	return icon, nil
}
