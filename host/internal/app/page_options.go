package app

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// hasOptions is false in a practice, which takes its options from its replay.
func hasOptions(a *App) bool { return len(a.session.Declared().Options) > 0 && !isPractising(a) }

// optionsButtonRows returns a menu's row for the options, if there are any.
func optionsButtonRows(a *App) []ui.Row {
	if !hasOptions(a) {
		return nil
	}
	note := cmp.Or(describeOptions(a.session.Declared(), a.choices.changed()), "All are at their defaults")
	return []ui.Row{commandButton(a, optionsCommand).WithNote(note)}
}

func openOptions(a *App) {
	openPage(a, func() ui.Page {
		start := "Play"
		if a.screens.hasPlayersRun() {
			start = "Start a new run"
		}
		return ui.Page{
			Title: "Options", Width: 820, Back: a.screens.pop, Note: "Each set of options has its own scores",
			Body: func(c *ui.Canvas, top float32) { drawOptionsStatus(a, c, top) }, BodyHeight: 36,
			MaxRows: 10, FixedRows: 3,
			Rows: append(optionRows(a),
				ui.Button("Reset to defaults", func() { resetOptions(a) }),
				ui.Button(start, a.runs.startPlaying),
				ui.Button("Back", a.screens.pop),
			),
		}
	})
}

func drawOptionsStatus(a *App, c *ui.Canvas, top float32) {
	words, ink := "A change applies from the next run", ui.Muted
	if a.screens.hasPlayersRun() && a.choices.changed() != a.session.Run().Rules().ChangedOptions() {
		words, ink = "This run keeps the options that it began with. Start a new run to use these", ui.Gold
	}
	c.Label(words, ui.MiddleX, top+6, ui.Style{Size: 21, Font: scene.Regular, Ink: ink})
}

// optionRows has the game's options, and then each mod's under its name.
func optionRows(a *App) (rows []ui.Row) {
	if !hasRun(a) {
		return nil
	}
	chosen := a.choices.next()
	for _, mod := range slices.Concat([]string{""}, a.session.Run().Program().Mods()) {
		needsHeading := mod != ""
		for _, option := range a.session.Declared().Options {
			if option.Mod != mod {
				continue
			}
			if needsHeading {
				rows = append(rows, ui.Heading(mod))
				needsHeading = false
			}
			row := optionRow(option, option.ValueIn(chosen), func(value savedata.Value) { a.choices.choose(option, value) })
			rows = append(rows, row.WithNote(joinHints(option.About, "Default: "+rules.DescribeOption(option.Default))))
		}
	}
	return rows
}

func optionRow(option rules.Option, value savedata.Value, choose func(savedata.Value)) ui.Row {
	label, shown := cmp.Or(option.Title, option.Name), rules.DescribeOption(value)
	switch {
	case option.Kind == rules.SwitchOption:
		return ui.Toggle(label, value.Decode() == true, func(on bool) { choose(savedata.Encode(on)) })
	case option.Kind == rules.ChoiceOption:
		return ui.Choice(label, shown, slices.Index(option.Choices, value), len(option.Choices), func(i int) { choose(option.Choices[i]) })
	case option.Min == option.Max:
		return ui.Row{Label: label, Value: shown}
	}
	span := option.Max - option.Min
	return ui.Scale(label, shown, float32((rules.NumberOf(value)-option.Min)/span),
		func(direction int) { choose(option.Next(value, direction)) },
		func(level float32) { choose(option.Nearest(option.Min + span*float64(level))) },
	)
}

func resetOptions(a *App) {
	for _, option := range a.session.Declared().Options {
		a.choices.choose(option, option.Default)
	}
}

// describeOptions puts a score table's options in words, as in "Pace 2, Hard on". One that the rules no longer declare goes by its name.
func describeOptions(declared rules.Declaration, changed savedata.Value) string {
	values, _ := changed.Decode().(map[string]any)
	var parts, others []string
	for _, option := range declared.Options {
		if value, isChanged := values[option.FullName()]; isChanged {
			label := cmp.Or(option.Title, option.Name)
			if option.Mod != "" {
				label = option.Mod + ": " + label
			}
			parts = append(parts, label+" "+rules.DescribeOption(savedata.Encode(value)))
			delete(values, option.FullName())
		}
	}
	for name, value := range values {
		others = append(others, name+" "+rules.DescribeOption(savedata.Encode(value)))
	}
	slices.Sort(others)
	return strings.Join(append(parts, others...), ", ")
}
