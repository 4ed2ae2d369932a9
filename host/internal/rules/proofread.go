package rules

import (
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Proofread returns the slips that show in a program's source. Only the first call for a program takes time.
// Declared is what the program has declared or, if it cannot run, what the last one did.
func Proofread(program *script.Program, declared Declaration) (warnings []Warning) {
	if program.RequiresBrokenFile() {
		return nil // All that the broken file sets and reads would seem to be missing.
	}
	report := reportOn(program)
	// This goes first, because only so many warnings are listed.
	if report.IsCutShort {
		const message = "the scripts have too many names or tables to be proofread in full, so some slips may be missed"
		warnings = append(warnings, Warning{Topic: ProofreadingLimit, Message: message})
	}
	for _, slip := range report.Slips {
		warnings = append(warnings, Warning{Name: slip.Name, Message: slip.Message, Place: slip.Place})
	}
	warnings = append(warnings, optionSlips(program, declared)...)
	return append(warnings, inputSlips(program, report, declared)...)
}

// BeginProofreading does the work of Proofread on another goroutine, so that a reload need not wait for it.
func BeginProofreading(program *script.Program) (cancel func()) {
	// The reload and its trails come first, and should have the CPU to themselves.
	const delay = 400 * time.Millisecond
	return program.Notes().Begin(delay, searchOf(program))
}

// IsProofreading reports whether Proofread would wait for that goroutine.
func IsProofreading(program *script.Program) bool { return program.Notes().IsBusy() }

func reportOn(program *script.Program) *proofread.Report {
	return program.Notes().Get(searchOf(program)).(*proofread.Report)
}

func searchOf(program *script.Program) func() any {
	return func() any {
		known := contract()
		known.Items.Declared = declaredSprites(program)
		report := proofread.Search(program, known)
		report.Slips = append(report.Slips, dataSlips(program)...)
		return report
	}
}

// contract lists the names that this package reads. A test holds it to what is really read.
func contract() proofread.Contract {
	groupFields := []string{"items", "blend", "clip", "prev_clip", "prev_opacity", "camera", "hide_in"}
	return proofread.Contract{
		Host:       hostTables(),
		State:      StateName,
		Callbacks:  []string{"init", "update", "snapshot", "reloaded", "autoplay", "hitboxes", "counters", "check_runs"},
		Options:    slices.Concat(gameOptions(), soundOptions(), swarmOptions(), tileMapOptions(), spriteOptions(), textOptions(), dataOptions(), inputOptions()),
		Declarable: declarableInput(),
		Copies:     map[string]string{savedPath: "to keep a value, call game.save"},
		Items: proofread.Items{
			Callbacks: []string{"snapshot", "hitboxes"},
			Kinds: map[string][]string{
				"sprite": {},
				"shape":  {"w", "h", "corner", "r", "stroke"},
				"text":   {"size", "align", "font", "outline_color"},
				"swarm":  {"fade"},
			},
			Shapes: map[string][]string{
				"line":      {"points", "prev_points", "closed"},
				"paragraph": {"width"},
				"polygon":   {"points", "prev_points"},
				"group":     groupFields,
				"player":    groupFields,
				"tiles":     {"map", "sheet", "tile_width", "tile_height", "first_frame", "last_frame"},
			},
			ShapeField: "shape",
			Members:    "items",

			Common: []string{
				"x", "y", "angle", "scale", "prev_x", "prev_y", "prev_angle", "prev_scale",
				"stretch_x", "stretch_y", "color", "bottom_color", "opacity",
			},
			OfLists:  []string{"hide_in"},
			Position: "x",
			Colors:   []string{"color", "bottom_color", "outline_color"},
		},
	}
}

// optionsOf lists the fields of an argument, which is counted from 0.
func optionsOf(function string, argument int, fields ...string) proofread.Options {
	return proofread.Options{Function: function, Argument: argument, What: "option of " + function, Fields: fields}
}

func gameOptions() []proofread.Options {
	return []proofread.Options{
		optionsOf("game.finish", 0, "score", "title", "summary", "practice"),
		optionsOf("game.expect", 0, "what", "name", "among", "open"),
		optionsOf("game.declare", 0, "modes", "default_mode", "music", "primary", "secondary", "buttons", "aim", "players", "options"),
		{Function: "game.declare", Within: []string{"options", ""}, What: "field of an option", Fields: optionFields()},
		{Function: "game.declare", Within: []string{"modes", ""}, What: "field of a mode", Fields: []string{"name", "title", "about", "daily", "check_share"}},
	}
}

// savedPath is a table whose fields the host does not know.
const savedPath = "game.saved"

// swarmPath stands for any swarm.
const swarmPath = "game.swarm()"

func swarmOptions() []proofread.Options {
	area := []string{"shape", "x", "y", "w", "h", "r"}
	return []proofread.Options{
		{Function: swarmPath + ".add", Argument: 1, What: "field of a body", Fields: bodyFieldNames()},
		{Function: swarmPath + ".set", Argument: 2, What: "field of a body", Fields: bodyFieldNames()},
		{Function: swarmPath + ".cull", Argument: 1, What: "field of an area", Fields: area, IsOpen: true},
		{Function: swarmPath + ".overlapping", Argument: 1, What: "field of an area", Fields: area, IsOpen: true},
	}
}

func bodyFieldNames() (names []string) {
	for f := range swarm.Fields {
		names = append(names, f.Name())
	}
	return names
}

// hostTables looks at a game that has loaded nothing, so it knows whatever is added to the library.
func hostTables() flow.Host {
	g := &Game{rules: &Rules{}, vm: vm.New(&script.Program{}, 0, nil)}
	g.defineGlobals()
	methodsOf := func(kind byte) []string { return slices.Sorted(maps.Keys(g.vm.KindWithID(kind).Methods)) }
	host := flow.Host{swarmPath: methodsOf(swarmKindID), tileMapPath: methodsOf(tileMapKindID)}
	var add func(path, prefix string, t *lua.LTable)
	add = func(path, prefix string, t *lua.LTable) {
		for key, value := range table.Of(t).All() {
			name := vm.Text(key)
			host[path] = append(host[path], name)
			if inner, ok := value.(*lua.LTable); ok && inner != t {
				add(prefix+name, prefix+name+".", inner)
			}
		}
	}
	add(flow.GlobalsPath, "", g.vm.L.G.Global)
	addPlayerTables(host)
	host["game"] = append(host["game"], "saved")
	host[savedPath] = nil
	return host
}
