package pack

import (
	"encoding/json"
	"fmt"

	"windfall/host/internal/sheet"
)

// deriveSpriteFacts leaves out the pixels, so that repainting a sheet does not change the rules.
func deriveSpriteFacts(assets Assets, name string) ([]byte, error) {
	found := assets.index[Sprites.key(name)]
	size, err := found.pictureSize()
	if err != nil {
		return nil, fmt.Errorf("%v %w", found, err)
	}
	facts := sheet.Facts{Width: size.X, Height: size.Y, Density: int(found.density)}
	file, content, err := assets.sidecar(name)
	if err == nil && file != "" {
		facts.Atlas, err = sheet.ParseAseprite(file, content)
	}
	if err != nil {
		facts.AtlasProblem = err.Error()
	}
	return json.Marshal(facts)
}
