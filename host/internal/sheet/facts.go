package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
)

const maxDensity = 4

// Facts are all that scripts can learn of a sprite. Replays hold them as JSON, so the names in that must never change.
type Facts struct {
	// Width and Height are in the picture's pixels, of which Density make a unit of the field.
	Width   int `json:"width"`
	Height  int `json:"height"`
	Density int `json:"density"`
	// Atlas is nil if there is no data of Aseprite's beside the picture, or if that has a problem.
	Atlas        *Atlas `json:"atlas,omitempty"`
	AtlasProblem string `json:"atlas_problem,omitempty"`
}

// DecodeFacts checks what it reads, since a replay may come from anyone.
func DecodeFacts(content []byte) (*Facts, error) {
	var facts Facts
	if err := json.Unmarshal(content, &facts); err != nil {
		return nil, fmt.Errorf("its recorded size is damaged: %w", err)
	}
	if !isSize(facts.Width, facts.Height) || facts.Density < 1 || facts.Density > maxDensity {
		return nil, errors.New("its recorded size is damaged")
	}
	if facts.Atlas != nil {
		return &facts, facts.Atlas.prepare()
	}
	return &facts, nil
}

func isSize(width, height int) bool { return min(width, height) >= 1 && max(width, height) <= MaxSide }

// atlasDensity tells from the size that the data states which density it was written for.
// So a mod may put hero@2x.png in the place of hero.png, and keep hero.json.
func (f *Facts) atlasDensity() int {
	for density := 1; density <= maxDensity; density++ {
		if f.Atlas.Width*f.Density == f.Width*density && f.Atlas.Height*f.Density == f.Height*density {
			return density
		}
	}
	return f.Density
}

func (f *Facts) describeSize() string {
	if f.Density == 1 {
		return fmt.Sprintf("%d×%d", f.Width, f.Height)
	}
	density := float64(f.Density)
	return fmt.Sprintf("%.6g×%.6g units at @%dx", float64(f.Width)/density, float64(f.Height)/density, f.Density)
}
