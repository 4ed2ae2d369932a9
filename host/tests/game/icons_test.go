package game

import (
	"image"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// spritesOf returns the sprite of each entry of a shipped module. The Lua expression may use `name` and `entry`.
func spritesOf(t *testing.T, module, expression string) map[string]string {
	t.Helper()
	sprites := map[string]string{}
	scripts := gametest.Append(gametest.Shipped(t), "main.lua",
		`for name, entry in pairs(require "`+module+`") do print(name .. "=" .. tostring(`+expression+`)) end`)
	gametest.Start(t, scripts, 1, gametest.Options{Print: func(line string) {
		name, sprite, _ := strings.Cut(line, "=")
		sprites[name] = sprite
	}})
	if len(sprites) < 2 {
		t.Fatalf("%s has only %v", module, sprites)
	}
	return sprites
}

func TestEveryPerkGraftBasketAndKindHasASprite(t *testing.T) {
	t.Parallel()
	assets := gametest.Assets(t)
	for _, content := range []struct {
		module, sprite string
		size           image.Point // In the field's units. The view relies on it, unless it is zero.
	}{
		{"perks", "entry.icon", image.Pt(120, 120)},
		{"season.grafts", "entry.icon", image.Pt(120, 120)},
		{"season.baskets", `entry.sprite or "basket"`, image.Pt(148, 76)},
		{"kinds", "entry.sprite or name", image.Point{}},
	} {
		for name, sprite := range spritesOf(t, content.module, content.sprite) {
			pixels, density, err := assets.Sprite(sprite)
			if err != nil {
				t.Errorf("%s.%s: %v", content.module, name, err)
				continue
			}
			size := pixels.Rect.Size().Div(int(density))
			if content.size != (image.Point{}) && size != content.size {
				t.Errorf("%s is %v, want %v", sprite, size, content.size)
			}
		}
	}
}

// Icons are compared at the HUD's size, so that a copy at another density, or with a small change, still counts as one.
func TestNoTwoPerksOrGraftsHaveTheSamePicture(t *testing.T) {
	t.Parallel()
	const hudSize, leastMeanDifference = 34, 6
	assets := gametest.Assets(t)
	seen := map[string]*image.RGBA{}
	for _, module := range []string{"perks", "season.grafts"} {
		for name, sprite := range spritesOf(t, module, "entry.icon") {
			pixels, _, err := assets.Sprite(sprite)
			testkit.Must(t, err)
			icon := image.NewRGBA(image.Rect(0, 0, hudSize, hudSize))
			draw.BiLinear.Scale(icon, icon.Rect, pixels, pixels.Rect, draw.Src, nil)
			for otherName, other := range seen {
				if difference := meanDifference(icon, other); difference < leastMeanDifference {
					t.Errorf("%s.%s looks like %s: they differ by %.1f in 255", module, name, otherName, difference)
				}
			}
			seen[module+"."+name] = icon
		}
	}
}

func meanDifference(a, b *image.RGBA) float64 {
	total := 0
	for i := range a.Pix {
		total += int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
	}
	return float64(total) / float64(len(a.Pix))
}
