package rules

import (
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func TestAProfileAccountsForEveryInstruction(t *testing.T) {
	program := vm.Compile(testkit.Files(
		"main.lua", testkit.MainLua(`
			function spin(n) for _ = 1, n do end end
			local function countdown(n) if n > 0 then countdown(n - 1) end spin(10) end
			local handOn = function() return spin(2000) end
			function update() spin(1000) countdown(9) handOn()
				pcall(function() spin(300) error() end) end`),
		"[slow] main.lua", "local before = update\nfunction update() before() for _ = 1, 5000 do end end",
		script.ModList, "[slow] main.lua\n"))
	game, _, err := Start(program, Setup{}, nil)
	testkit.Must(t, err)
	var profile Profile
	game.Profile(&profile, 3)
	before := game.Instructions()
	for range 4 {
		testkit.Must(t, game.Step(input.Step{}, 0.01, nil))
	}
	b := profile.Breakdown(program)
	if perStep := float64(game.Instructions()-before) / 4; b.Steps != 3 || b.Instructions != perStep {
		t.Errorf("%d steps of %v instructions were counted, and each took %v", b.Steps, b.Instructions, perStep)
	}
	shares := map[string]Share{}
	for _, function := range b.Functions {
		shares[function.Name+" "+function.Place.String()] = function.Share
	}
	for _, mod := range b.Mods {
		shares["mod "+mod.Name] = mod.Share
	}
	// An empty loop takes one instruction a turn. All else in these functions comes to less than this.
	const overhead = 500
	for name, want := range map[string]Share{
		"update [slow] main.lua:2": {5000, 8400}, "mod slow": {5000, 8400}, "mod ": {3400, 3400},
		"spin main.lua:2": {3400, 3400}, "countdown main.lua:3": {0, 100}, "handOn main.lua:4": {0, 2000},
		"update main.lua:5": {0, 3400},
	} {
		got, found := shares[name]
		if !found || got.Own < want.Own || got.Own > want.Own+overhead || got.Total < want.Total || got.Total > want.Total+overhead {
			t.Errorf("%s has %v, want a little over %v", name, got, want)
		}
	}
	if first := b.Functions[0]; first.Own < b.Functions[1].Own || b.Mods[0].Name != "slow" {
		t.Errorf("the dearest do not come first: %v", b)
	}
}

func TestAProfileHasOneRowForAllGeneratedCode(t *testing.T) {
	program := vm.Compile(testkit.Main(`local easing = require "windfall.easing"
		function update()
			loadstring("for _ = 1, 1000 do end -- " .. game.tick)()
			loadstring("for _ = 1, 1000 do end", "@main.lua")()
			easing.in_quad(0)
		end`))
	game, _, err := Start(program, Setup{}, nil)
	testkit.Must(t, err)
	var profile, sum Profile
	game.Profile(&profile, 5)
	for range 5 {
		testkit.Must(t, game.Step(input.Step{}, 0.01, nil))
	}
	sum.Add(&profile)
	byFile := map[string][]FunctionShare{}
	for _, function := range sum.Breakdown(program).Functions {
		byFile[function.Place.File] = append(byFile[function.Place.File], function)
	}
	if generated := byFile[script.GeneratedFile]; len(generated) != 1 || generated[0].Own < 2000 || generated[0].Own > 2100 {
		t.Errorf("the generated code has the rows %v", generated)
	}
	if len(byFile) != 3 || len(byFile["main.lua"]) != 2 || len(byFile["windfall/easing.lua"]) == 0 {
		t.Errorf("got %v", byFile)
	}
}
