package profile

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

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

// WhenAway is what the game does when its window loses the focus.
type WhenAway string

const (
	// AwayPause pauses, and previews each save.
	AwayPause WhenAway = "pause"
	// AwayLoop loops the last seconds.
	AwayLoop WhenAway = "loop"
	// AwayBot lets the bot play a copy of the run, which is then thrown away.
	AwayBot WhenAway = "bot"
	// AwayPlay plays on.
	AwayPlay WhenAway = "play"
)

// UnmarshalText takes any letter case.
func (w *WhenAway) UnmarshalText(name []byte) error {
	choice := WhenAway(strings.ToLower(string(name)))
	if !slices.Contains([]WhenAway{AwayPause, AwayLoop, AwayBot, AwayPlay}, choice) {
		return errors.New(`it must be "pause", "loop", "bot" or "play"`)
	}
	*w = choice
	return nil
}

// Settings are the player's choices.
type Settings struct {
	Version       int      `json:"version"`
	MusicVolume   Percent  `json:"music_volume"`
	EffectsVolume Percent  `json:"effects_volume"`
	Speed         Percent  `json:"game_speed"`
	Fullscreen    bool     `json:"fullscreen"`
	ReducedMotion bool     `json:"reduced_motion"`
	WhenAway      WhenAway `json:"when_away"`
	DeadZone      Percent  `json:"dead_zone"`
	// Editor is the command of the user's text editor. If it is empty, one is looked for.
	Editor string `json:"editor,omitempty"`
	input.Choices
}

// DefaultDeadZone covers the drift of a worn stick.
const DefaultDeadZone = 20

func defaultSettings() Settings {
	return Settings{
		Version: 1, MusicVolume: 80, EffectsVolume: 80, Speed: 100,
		WhenAway: AwayPause, DeadZone: DefaultDeadZone, Choices: input.Choices{Bindings: input.DefaultBindings()},
	}
}

func (s Settings) version() int { return s.Version }

func (s Settings) normalized() Settings {
	s.Speed = max(s.Speed, MinSpeed)
	s.DeadZone = min(s.DeadZone, MaxDeadZone)
	return s
}

// Settings returns the settings as they were at Open, with this process's changes.
func (p *Profile) Settings() Settings { return p.settings.get() }

// ChangeSettings applies a change at once, and has it saved. The writer's goroutine calls apply again,
// on what is on disk. So it should set values and not step them, and read nothing that the caller may alter.
func (p *Profile) ChangeSettings(apply func(*Settings)) {
	p.settings.change(change[Settings]{apply: apply})
	p.requestSave()
}
