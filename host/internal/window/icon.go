package window

import (
	"fmt"
	"image"

	rl "github.com/gen2brain/raylib-go/raylib"
	"golang.org/x/image/draw"

	"windfall/host/internal/pack"
)

const (
	// maxIconSide is as large as desktops show an icon. A sprite may be far larger than they accept.
	maxIconSide = 256
)

// loadIcon sets the window's icon in a later frame, since a large one is slow to decode.
func (w *Window) loadIcon() {
	assets := w.assets
	size := func() int64 { return assets.DecodedSize(pack.Sprites, pack.IconName) }
	w.icons.Start(size, func() func() {
		icon, err := readIcon(assets)
		return func() {
			switch {
			case w.assets.Differs(assets, pack.Sprites, pack.IconName):
				// A newer one is on its way.
			case err != nil:
				w.warn(fmt.Errorf("the window's icon: %w", err))
			default:
				rl.SetWindowIcon(*rl.NewImage(icon.Pix, int32(icon.Rect.Dx()), int32(icon.Rect.Dy()), 1, rl.UncompressedR8g8b8a8))
			}
		}
	})
}

func readIcon(assets pack.Assets) (*image.NRGBA, error) {
	sprite, _, err := assets.Sprite(pack.IconName)
	if err != nil {
		return nil, err
	}
	size := sprite.Rect.Size()
	if side := max(size.X, size.Y); side > maxIconSide {
		size = image.Pt(max(size.X*maxIconSide/side, 1), max(size.Y*maxIconSide/side, 1))
	}
	icon := image.NewNRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(icon, icon.Rect, sprite, sprite.Rect, draw.Src, nil)
	return icon, nil
}
