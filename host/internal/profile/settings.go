package profile

import "windfall/host/internal/input"

// The bounds of settings that do not go from 0 to 100.
const (
	MinSpeed    = 50
	MaxDeadZone = 50
)

// Settings are the player's choices. The numbers are percentages.
type Settings struct {
	Version       int            `json:"version"`
	MusicVolume   int            `json:"music_volume"`
	EffectsVolume int            `json:"effects_volume"`
	Speed         int            `json:"game_speed"`
	Fullscreen    bool           `json:"fullscreen"`
	ReducedMotion bool           `json:"reduced_motion"`
	DeadZone      int            `json:"dead_zone"`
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
	s.MusicVolume = min(max(s.MusicVolume, 0), 100)
	s.EffectsVolume = min(max(s.EffectsVolume, 0), 100)
	s.Speed = min(max(s.Speed, MinSpeed), 100)
	s.DeadZone = min(max(s.DeadZone, 0), MaxDeadZone)
	return s
}

// Settings returns the settings as they were at Open, with this process's changes.
func (p *Profile) Settings() Settings { return p.settings.value }

// ChangeSettings applies and stores a change. It may be called more than once,
// so it should set values and not step them.
func (p *Profile) ChangeSettings(change func(*Settings)) { p.settings.change(change) }
