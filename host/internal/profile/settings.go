package profile

import (
	"encoding/json"
	"math"

	"windfall/host/internal/input"
)

// The bounds of settings that do not go from 0 to 100.
const (
	MinSpeed    = 50
	MaxDeadZone = 50
)

// Percent is a whole percentage.
type Percent int

// UnmarshalJSON rounds any number, since people edit the file by hand.
func (p *Percent) UnmarshalJSON(encoded []byte) error {
	number := float64(*p)
	err := json.Unmarshal(encoded, &number)
	*p = Percent(math.Round(min(max(number, 0), 100)))
	return err
}

// Settings are the player's choices.
type Settings struct {
	Version       int            `json:"version"`
	MusicVolume   Percent        `json:"music_volume"`
	EffectsVolume Percent        `json:"effects_volume"`
	Speed         Percent        `json:"game_speed"`
	Fullscreen    bool           `json:"fullscreen"`
	ReducedMotion bool           `json:"reduced_motion"`
	DeadZone      Percent        `json:"dead_zone"`
	Bindings      input.Bindings `json:"bindings"`
}

// DefaultDeadZone covers the drift of a worn stick.
const DefaultDeadZone = 20

func defaultSettings() Settings {
	return Settings{
		Version: 1, MusicVolume: 80, EffectsVolume: 80, Speed: 100,
		DeadZone: DefaultDeadZone, Bindings: input.DefaultBindings(),
	}
}

func (s Settings) format() int { return s.Version }

func (s Settings) tidied() Settings {
	s.Speed, s.DeadZone = max(s.Speed, MinSpeed), min(s.DeadZone, MaxDeadZone)
	return s
}

// Settings returns the settings as they were at Open, with this process's changes.
func (p *Profile) Settings() Settings { return p.settings.value }

// ChangeSettings applies and stores a change. It may be called more than once,
// so it should set values and not step them.
func (p *Profile) ChangeSettings(change func(*Settings)) { p.settings.change(change) }
