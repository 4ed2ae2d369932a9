package app

import (
	"cmp"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

func openControls(a *App) {
	openPage(a, func() ui.Page { return controlsPage(a) })
}

// controlsPage begins with a row for each control, in their order.
func controlsPage(a *App) ui.Page {
	var rows []ui.Row
	for control, label := range controlLabels(a) {
		rows = append(rows, controlRow(a, input.Control(control), label))
	}
	deadZone := func(s *profile.Settings) *profile.Percent { return &s.DeadZone }
	rows = append(rows,
		sliderRow(a, "Stick dead zone", 0, profile.MaxDeadZone, deadZone).WithNote("Raise it if things drift while you leave the stick alone"),
		ui.Button("Reset the controls", func() { a.profile.ChangeSettings(resetControls) }),
		ui.Button("Back", a.screens.pop),
	)
	return ui.Page{Title: "Controls", Width: 920, Back: a.screens.pop, Rows: rows}
}

func resetControls(s *profile.Settings) {
	s.Bindings = input.DefaultBindings()
	s.DeadZone = profile.DefaultDeadZone
}

// controlLabels names the two buttons as the rules have declared them.
func controlLabels(a *App) [input.Controls]string {
	declared := a.session.Declared()
	return [...]string{
		input.Left: "Left", input.Right: "Right", input.Up: "Up", input.Down: "Down",
		input.Primary:   cmp.Or(declared.Primary, "Primary"),
		input.Secondary: cmp.Or(declared.Secondary, "Secondary"),
	}
}

func controlRow(a *App, control input.Control, label string) ui.Row {
	byDevice := func(a, b input.Key) int { return cmp.Compare(a.Device(), b.Device()) }
	keys := slices.SortedStableFunc(slices.Values(a.input.bindings()[control]), byDevice)
	return ui.Row{
		Label: label,
		Value: cmp.Or(a.keys.list(keys), "None"),
		Note:  "Choose it, then press its new key or button",
		Press: func() { openRebind(a, control) },
	}
}
