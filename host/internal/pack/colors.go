package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// Colors are those of a game's menus. One that the game does not give is zero, and the others are opaque.
type Colors struct{ Text, Accent, Panel color.NRGBA }

func (c *Colors) decode(value json.RawMessage) error {
	var given map[string]string
	if err := json.Unmarshal(value, &given); err != nil {
		return errors.New(`colors must be like { "accent": "#40c0ff", "panel": "navy" }`)
	}
	fields := map[string]*color.NRGBA{"text": &c.Text, "accent": &c.Accent, "panel": &c.Panel}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		field, isKnown := fields[strings.ToLower(name)]
		if !isKnown {
			return fmt.Errorf("colors has only text, accent and panel, and no %.40q%s", name, text.Suggest(name, slices.Sorted(maps.Keys(fields))))
		}
		parsed, isColor := scene.ParseColor(given[name])
		if !isColor {
			return fmt.Errorf(`the colour of %s must be "#rrggbb" or a CSS name, but it is %.40q`, name, given[name])
		}
		parsed.A = 0xFF
		*field = parsed
	}
	return nil
}
