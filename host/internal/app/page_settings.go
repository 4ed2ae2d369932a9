package app

import (
	"slices"

	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

func openSettings(a *App) {
	music := func(s *profile.Settings) *profile.Percent { return &s.MusicVolume }
	effects := func(s *profile.Settings) *profile.Percent { return &s.EffectsVolume }
	speed := func(s *profile.Settings) *profile.Percent { return &s.Speed }
	reducedMotion := func(s *profile.Settings) *bool { return &s.ReducedMotion }

	openPage(a, func() ui.Page {
		rows := []ui.Row{
			sliderRow(a, "Music", 0, 100, music),
			sliderRow(a, "Effects", 0, 100, effects),
			sliderRow(a, "Game speed", profile.MinSpeed, 100, speed).WithNote("A run below 100% counts as practice"),
			toggleRow(a, "Fullscreen", fullscreen).WithNote(a.keys.ofCommand(fullscreenCommand) + " does this at any time"),
			toggleRow(a, "Reduced motion", reducedMotion).WithNote("No shaking, and only what matters moves"),
		}
		if !a.options.Packaging.NoTools {
			rows = append(rows, whenAwayRow(a))
		}
		rows = append(rows, commandButton(a, controlsCommand), ui.Button("Back", a.screens.pop))
		return ui.Page{Title: "Settings", Width: 680, Back: a.screens.pop, Note: "Changes apply at once", Rows: rows}
	})
}

func fullscreen(s *profile.Settings) *bool { return &s.Fullscreen }

func toggleFullscreen(a *App) { setter(a, fullscreen)(!a.profile.Settings().Fullscreen) }

// setter returns a function that stores a new value of one setting.
func setter[T any](a *App, field func(*profile.Settings) *T) func(T) {
	return func(value T) {
		a.profile.ChangeSettings(func(s *profile.Settings) { *field(s) = value })
	}
}

func sliderRow(a *App, label string, low, high profile.Percent, field func(*profile.Settings) *profile.Percent) ui.Row {
	settings := a.profile.Settings()
	return ui.Slider(label, *field(&settings), low, high, setter(a, field))
}

func toggleRow(a *App, label string, field func(*profile.Settings) *bool) ui.Row {
	settings := a.profile.Settings()
	return ui.Toggle(label, *field(&settings), setter(a, field))
}

// whenAwayRow chooses what the game does when its window loses the focus.
func whenAwayRow(a *App) ui.Row {
	type choice struct {
		value       profile.WhenAway
		title, note string
	}
	choices := []choice{
		{profile.AwayPause, "Pause", "While you are in another window, each save shows at once"},
		{profile.AwayLoop, "Loop", "A copy of the last five seconds plays under each save"},
		{profile.AwayBot, "The bot plays", "It plays a copy of the run, which is thrown away"},
		{profile.AwayPlay, "Play on", "The run goes on while you are in another window"},
	}
	set := setter(a, func(s *profile.Settings) *profile.WhenAway { return &s.WhenAway })
	current := slices.IndexFunc(choices, func(c choice) bool { return c.value == a.profile.Settings().WhenAway })
	row := ui.Choice("Out of focus", choices[current].title, current, len(choices), func(i int) { set(choices[i].value) })
	return row.WithNote(choices[current].note)
}
