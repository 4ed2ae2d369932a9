package script_test

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func TestAFunctionIsNamedAsItsSourceNamesIt(t *testing.T) {
	for source, want := range map[string]string{
		"local function fall(dt) end":             "fall",
		"function Crow:fly() end":                 "Crow:fly",
		"crow = { on_catch = function() end }":    "on_catch",
		"local costume_of = memo(function() end)": "costume_of",
		`events.on("catch", function(e) end)`:     `events.on("catch")`,
		"table.sort(crows, function() end)":       "table.sort(…)",
		"return function() end":                   "function in main.lua",
	} {
		if got := vm.Compile(testkit.Files("main.lua", source)).FunctionName(script.Place{File: "main.lua", Line: 1}); got != want {
			t.Errorf("%s: got %s", source, got)
		}
	}
}
