package app

import (
	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

type settings = profile.Settings

// setter returns a function that stores a new value of one setting.
func setter[T any](a *App, field func(*settings) *T) func(T) {
	return func(value T) { a.profile.ChangeSettings(func(s *settings) { *field(s) = value }) }
}

func (a *App) slider(label string, low, high profile.Percent, field func(*settings) *profile.Percent) ui.Row {
	now := a.profile.Settings()
	return ui.Slider(label, *field(&now), low, high, setter(a, field))
}

func (a *App) toggle(label string, field func(*settings) *bool) ui.Row {
	now := a.profile.Settings()
	return ui.Toggle(label, *field(&now), setter(a, field))
}

func fullscreen(s *settings) *bool { return &s.Fullscreen }

func (a *App) openSettings() {
	a.open(func() ui.Page {
		return ui.Page{Title: "Settings", Width: 680, Back: a.back, Note: "Changes apply at once", Rows: []ui.Row{
			a.slider("Music", 0, 100, func(s *settings) *profile.Percent { return &s.MusicVolume }),
			a.slider("Effects", 0, 100, func(s *settings) *profile.Percent { return &s.EffectsVolume }),
			a.slider("Game speed", profile.MinSpeed, 100, func(s *settings) *profile.Percent { return &s.Speed }).
				Noting("A run below 100% counts as practice"),
			a.toggle("Fullscreen", fullscreen).Noting("F11 does this at any time"),
			a.toggle("Reduced motion", func(s *settings) *bool { return &s.ReducedMotion }).
				Noting("No shaking, and only what matters moves"),
			ui.Button("Controls", a.openControls),
			ui.Button("Back", a.back),
		}}
	})
}
