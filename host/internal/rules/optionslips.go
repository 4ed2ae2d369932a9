package rules

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// optionSlips finds the calls of game.option that nearly name a declared option, whether or not a run reaches them.
func optionSlips(program *script.Program, declared Declaration) (warnings []Warning) {
	if len(declared.Options) == 0 {
		return nil
	}
	reachable := program.ReachableFiles()
	for _, file := range program.FilesNewestFirst() {
		if !reachable[file] || !strings.Contains(file.Source, ".option") {
			continue
		}
		known := declared.optionsSeenBy(file.Mod)
		for _, use := range script.FindUses(file.Source, []string{"option"}).Certain {
			name := use.Name.Prefix
			if !use.Name.IsLiteral || use.IsProtected || slices.Contains(known, name) || text.Nearest(name, known) == "" {
				continue
			}
			// The scripts may declare it only in another mode, or with other options.
			if slices.Contains(proofread.StringsAfter(program, "name", "="), name) {
				continue
			}
			message := fmt.Sprintf("there is no option called %.60q%s", name, text.Suggest(name, known))
			warnings = append(warnings, Warning{Name: name, Message: message, Place: script.Place{File: file.Path, Line: use.Line}})
			if len(warnings) == maxOptions {
				return warnings
			}
		}
	}
	return warnings
}

// optionsSeenBy returns the names that game.option takes from a mod, or from the game.
func (d Declaration) optionsSeenBy(mod string) []string {
	if mod == "" {
		return d.optionNames("")
	}
	return slices.Concat(d.optionNames(mod), d.optionNames(""))
}
