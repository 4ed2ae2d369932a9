package app

import (
	"cmp"
	"slices"

	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

// openEditorChoice offers the editors that are installed, and any that the user has written into the settings.
func openEditorChoice(a *App) {
	const automatic = ""
	system := a.editor.system
	choices := append([]string{automatic}, system.Installed()...)
	if own := a.profile.Settings().Editor; !slices.Contains(choices, own) {
		choices = append(choices, own)
	}
	notes := make([]string, len(choices))
	for i, choice := range choices {
		if command, err := system.Command(choice, "", 1); err != nil {
			notes[i] = "This cannot be used: " + err.Error()
		} else {
			notes[i] = "Files open in " + command.Editor
		}
	}
	set := setter(a, func(s *profile.Settings) *string { return &s.Editor })

	openPage(a, func() ui.Page {
		current := max(slices.Index(choices, a.profile.Settings().Editor), 0)
		row := ui.Choice("Editor", cmp.Or(choices[current], "Automatic"), current, len(choices), func(i int) { set(choices[i]) })
		return ui.Page{Title: "Your editor", Width: 780, Back: a.screens.pop, Rows: []ui.Row{
			row.WithNote(notes[current]),
			ui.Button("Back", a.screens.pop).WithNote(`For any other, write its command under "editor" in settings.json`),
		}}
	})
}
