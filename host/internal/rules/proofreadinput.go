package rules

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// playerPath stands for any entry of input.players.
const playerPath = "input.players" + flow.AnyEntry

// addPlayerTables adds what input may come to have, if the scripts declare it.
func addPlayerTables(host flow.Host) {
	host[playerPath] = slices.Concat(host["input"], []string{"aim_x", "aim_y", "joined"})
	for _, inner := range []string{".pointer", ".held", ".pressed"} {
		host[playerPath+inner] = host["input"+inner]
	}
	host["input"] = slices.Concat(host["input"], []string{"aim_x", "aim_y", "players"})
	host["input.players"] = nil
}

func botInput(within []string, fields ...string) proofread.Options {
	return proofread.Options{Function: "autoplay", Within: within, What: "field of the bot's input", Fields: fields, IsOpen: true}
}

func inputOptions() []proofread.Options {
	ofPlayer := []string{"x", "y", "aim_x", "aim_y", "held", "pressed", "pointer"}
	return []proofread.Options{
		{Function: "game.declare", Within: []string{"buttons", ""}, What: "field of a button", Fields: []string{"name", "title", "keys", "keys2", "mouse", "pad"}},
		botInput(nil, slices.Concat(ofPlayer, []string{"players"})...),
		botInput([]string{"pointer"}, "x", "y", "active"),
		botInput([]string{"players", ""}, slices.Concat(ofPlayer, []string{"joined"})...),
		botInput([]string{"players", "", "pointer"}, "x", "y", "active"),
	}
}

func declarableInput() []proofread.Declarable {
	var buttons proofread.Declarable
	for _, field := range []string{"held", "pressed"} {
		buttons.Tables = append(buttons.Tables, "input."+field, playerPath+"."+field)
		buttons.Given = append(buttons.Given,
			botInput([]string{field}, "primary", "secondary"), botInput([]string{"players", "", field}, "primary", "secondary"))
	}
	return []proofread.Declarable{buttons, {Tables: []string{"input", playerPath}, Names: []string{"aim_x", "aim_y", "players"}}}
}

// inputSlips finds the uses of input that the scripts do not declare. Another mode may
// declare more than the one in force, so what the source seems to declare counts too.
func inputSlips(program *script.Program, report *proofread.Report, declared Declaration) (warnings []Warning) {
	const mostSlips = 200
	mayDeclare := func(option string) bool { return report.MayGive("game.declare", option) }
	scheme := declared.Input
	buttons := append([]string{"primary", "secondary"}, scheme.Layout().Names()...)
	var otherNames []string
	hasSearched := !mayDeclare("buttons")
	isButton := func(name string) bool {
		if !hasSearched && !slices.Contains(buttons, name) {
			otherNames, hasSearched = proofread.StringsAfter(program, "name", "="), true
		}
		return slices.Contains(buttons, name) || slices.Contains(otherNames, name)
	}

	for _, use := range report.DeclarableUses {
		message := ""
		isSlipFor := func(meant string) bool { return text.IsMisspelling(use.Name, meant) }
		switch isOfButton := use.Owner != "input" && use.Owner != playerPath; {
		case isOfButton && !isButton(use.Name) && (use.IsSure || slices.ContainsFunc(buttons, isSlipFor)):
			what := use.Owner
			if strings.HasPrefix(what, "input") {
				what = "field of " + what
			}
			message = fmt.Sprintf("there is no %s called %.60q%s", what, use.Name, text.Suggest(use.Name, buttons))
		case isOfButton || !use.IsSure:
		case use.Name != "players" && !scheme.HasAim && !mayDeclare("aim"):
			message = fmt.Sprintf("%s.%s is nil, since nothing calls game.declare { aim = true }", use.Owner, use.Name)
		case use.Name == "players" && !scheme.IsDeclared() && !slices.ContainsFunc([]string{"players", "aim", "buttons"}, mayDeclare):
			message = "input.players is nil, since nothing calls game.declare { players = 2 }"
		}
		if message != "" && len(warnings) < mostSlips {
			warnings = append(warnings, Warning{Name: use.Name, Message: message, Place: use.Place})
		}
	}
	return warnings
}
