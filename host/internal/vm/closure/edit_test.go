package closure_test

import (
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

// scheduling returns rules whose first step runs some lines. The second calls the closures that those gave to after.
func scheduling(topLevel, lines string) string {
	return `local function after(_, action) table.insert(state.due, action) end ` + topLevel + `
		local function schedule(x)
			` + lines + `
		end
		function init() state.due = {} end
		function update() if game.tick == 1 then schedule("kept") else for _, action in ipairs(state.due) do action() end end end`
}

const (
	gone      = "the new scripts no longer have"
	uncertain = "it is not certain which"
)

func TestAnEditReachesAPendingClosureOrIsRefused(t *testing.T) {
	const a, b = `after(1, function() print("a", x) end) `, `after(2, function() print("b", x) end) `
	const editedA, editedB = `after(1, function() print("a", x, "!") end) `, `after(2, function() print("b", x, "!") end) `
	const other = `after(9, function() state.other = true end) `
	sameDelay := strings.NewReplacer("(2", "(1", "(9", "(1").Replace
	for name, c := range map[string]struct{ before, topLevel, after, want, refusal string }{
		"a new body":                      {before: a, after: editedA, want: "a kept !"},
		"a wholly new body":               {before: a, after: `after(1, function() local y = x:upper() print(y) end)`, want: "KEPT"},
		"a new body and a new delay":      {before: a, after: strings.Replace(editedA, "1", "5", 1), want: "a kept !"},
		"functions added above":           {before: a, topLevel: "\n\nlocal function new() return function() end end", after: "local function inner() end\n" + editedA, want: "a kept !"},
		"a timer added above":             {before: a, after: other + editedA, want: "a kept !"},
		"one like it added above":         {before: a, after: sameDelay(b) + a, want: "a kept"},
		"one of two edited":               {before: sameDelay(a + b), after: sameDelay(a + editedB), want: "a kept b kept !"},
		"both edited":                     {before: sameDelay(a + b), after: sameDelay(editedA + editedB), want: "a kept ! b kept !"},
		"swapped":                         {before: sameDelay(a + b), after: sameDelay(b + a), want: "a kept b kept"},
		"swapped and edited":              {before: a + b, after: editedB + editedA, want: "a kept ! b kept !"},
		"one of two twins edited":         {before: a + a, after: editedA + a, want: "a kept ! a kept"},
		"pasted again":                    {before: a, after: a + a, want: "a kept"},
		"moved to another function":       {before: a, topLevel: "local function helper(x) " + a + "end", after: "helper(x)", want: "a kept"},
		"given to another function":       {before: a, after: "local later = after " + strings.Replace(a, "after", "later", 1), want: "a kept"},
		"a local of the file that is new": {before: a, topLevel: `local y = "new"`, after: `after(1, function() print(y, x) end)`, want: "new kept"},
		"upvalues in another order":       {before: `local y = 2 after(1, function() print(x, y) end)`, after: `local y = 3 after(1, function() print(y, x) end)`, want: "2 kept"},
		"a closure in a closure": {before: `after(1, (function() return function() print(x) end end)())`,
			after: `after(1, (function() return function() print(x, 2) end end)())`, want: "kept 2"},

		"removed":                             {before: a + b, after: b, refusal: "main.lua:3: state.due[1] is the function that was at main.lua:3, which " + gone},
		"removed, and another added below":    {before: sameDelay(a + b), after: sameDelay(b + other), refusal: "state.due[1] is the function"},
		"replaced by another":                 {before: a, after: other, refusal: "state.due[1] is the function"},
		"edited, with one like it above":      {before: a, after: sameDelay(b) + editedA, refusal: uncertain},
		"one removed, one edited, one added":  {before: sameDelay(a + b), after: sameDelay(other + editedA), refusal: uncertain},
		"swapped and edited, with one delay":  {before: sameDelay(a + b), after: sameDelay(editedB + editedA), refusal: uncertain},
		"its delay taken by a new one":        {before: a, after: sameDelay(other) + strings.Replace(editedA, "1", "5", 1), refusal: uncertain},
		"a local that the closure never kept": {before: a, after: "local y = 1\n" + `after(1, function() print(x, y) end)`, refusal: "main.lua:4: state.due[1] is a function that now uses the local 'y'"},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, vmtest.Program(scheduling("", c.before)))
			r.step(1)
			err := r.reload(vmtest.Program(scheduling(c.topLevel, c.after)))
			if c.refusal != "" {
				testkit.WantError(t, err, c.refusal)
				return
			}
			testkit.Must(t, err)
			r.restore()
			r.want(1, c.want)
		})
	}
}

func TestReloadedMayRemoveWhatIsGone(t *testing.T) {
	r := start(t, vmtest.Program(scheduling("", `after(1, function() print("a") end)`)))
	r.step(1)
	testkit.WantError(t, r.reload(vmtest.Program(scheduling("function reloaded() state.due[1]() end", ""))), gone)
	testkit.Must(t, r.reload(vmtest.Program(scheduling("function reloaded() state.due = { function() print('b') end } end", ""))))
	r.want(1, "b")
}

func TestWhatWasLoadedIsTheNewOneAfterAnEdit(t *testing.T) {
	const ship = `local Ship = {} Ship.__index = Ship function Ship.say() return "ship" end `
	const boat = `local Boat = {} Boat.__index = Boat function Boat.say() return "boat" end `
	const crow, owl = `{ name = "crow", say = function() return "caw" end }, `, `{ name = "owl", say = function() return "hoo" end }, `
	const maker = `local function saying(word) return function() return word end end `
	replace := func(s string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(s) }
	for name, c := range map[string]struct{ before, after, want, refusal string }{
		"a method":        {before: ship + "local made = setmetatable({}, Ship)", after: replace(ship, "ship", "new") + "local made = setmetatable({}, Ship)", want: "new"},
		"a renamed class": {before: ship + "function make() return setmetatable({}, Ship) end", after: replace(ship, "Ship", "Craft") + "function make() return setmetatable({}, Craft) end", want: "ship"},
		"an alias that points elsewhere": {
			before: ship + boat + "A, B, C = Ship, Boat, Ship function make() return setmetatable({}, A) end",
			after:  ship + boat + "A, B, C = Boat, Boat, Ship function make() return setmetatable({}, A) end", want: "ship"},
		"a function that has lost its last use": {
			before: `local function say() return 1 end function make() return { say = say } end`,
			after:  `local function say() return 2 end function make() return { say = print } end`, want: "2"},
		"an entry added in front of it": {before: "local kinds = {" + crow + "} function make() return kinds[#kinds] end",
			after: "local kinds = {" + owl + replace(crow, "caw", "CAW") + "} function make() return kinds[#kinds] end", want: "CAW"},
		"a made function in a list": {before: maker + `local all = { saying "a", saying "b" } function make() return { say = all[2] } end`,
			after: maker + `local all = { saying "z", saying "a", saying "b" } function make() return { say = all[2] } end`, want: "b"},
		"a made function under a name": {before: maker + `local say = saying "a" function make() return { say = say } end`,
			after: maker + `local say = saying "b" function make() return { say = say } end`, want: "b"},
		"a generated function": {before: `local say = loadstring "return 1" function make() return { say = say } end`,
			after: `local say = loadstring "return 2" function make() return { say = say } end`, want: "2"},
		"the fields that the run has not changed": {
			before: `local made = { a = 1, b = 1 } function made.say() return made.a .. made.b end function make() made.b = 5 return made end`,
			after:  `local made = { a = 2, b = 2 } function made.say() return made.a .. made.b end function make() made.b = 6 return made end`, want: "25"},

		"a class that is gone": {before: ship + boat + "A, B = Ship, Boat function make() return setmetatable({}, A) end",
			after: boat + "A, B = Boat, Boat function make() return setmetatable({}, A) end", refusal: `main.lua:1: state.it["(metatable)"] is the table A, which ` + gone},
		"an entry that is gone": {before: "local kinds = {" + crow + owl + "} function make() return kinds[1] end",
			after: "local kinds = {" + owl + "} function make() return kinds[1] end", refusal: "state.it is the table kinds[1]"},
	} {
		t.Run(name, func(t *testing.T) {
			const rest = ` function init() state.it = make and make() or made end function update() print(state.it.say()) end`
			r := start(t, vmtest.Program(c.before+rest))
			err := r.reload(vmtest.Program(c.after + rest))
			if c.refusal != "" {
				testkit.WantError(t, err, c.refusal)
				return
			}
			testkit.Must(t, err)
			r.want(1, c.want)
		})
	}
}

func TestAFileMayBeRenamed(t *testing.T) {
	const module = `local M, word = {}, "hi" M.__index = M function M.new() return setmetatable({ f = function() return word end }, M) end return M`
	const main = `local M = require "old" function init() state.o = M.new() end function update() print(state.o.f(), state.o.new == M.new) end`
	r := start(t, vmtest.Program(main, "old.lua", module))
	testkit.Must(t, r.reload(vmtest.Program(strings.Replace(main, "old", "new", 1), "new.lua", module)))
	r.want(1, "hi true")
}

func TestANewFieldMayHaveClosuresAndLoadedObjects(t *testing.T) {
	r := start(t, vmtest.Program(`function init() state.player = { x = 0 } end function update() state.player.x = 5 end`))
	r.step(1)
	testkit.Must(t, r.reload(vmtest.Program(`
		local system = { run = function(self) return self.members[1].x end }
		function init()
			local player = { x = 0 }
			system.members = { player }
			state.player, state.where, state.systems = player, function() return player.x end, { system }
		end
		function update() print(state.where(), system:run()) end`)))
	r.want(1, "5 5")
}

func TestWhatAModLeftSleepsUntilItIsBack(t *testing.T) {
	const rules = `
		listeners = {}
		function update() print(state.count(), state.crow.say and state.crow:say(), state.heard(), state.system.n) end`
	mod := func(word string) []string {
		return []string{"[Crows] main.lua", `
			local Crow, system = {}, { run = print } Crow.__index = Crow
			function Crow:say() return "` + word + `" end
			table.insert(listeners, function() return "heard" end)
			function init()
				local n = 0
				state.count = function() n = n + 1 return n end
				state.crow, state.heard, state.system, system.n = setmetatable({}, Crow), listeners[#listeners], system, 7
			end`}
	}
	other := []string{"[other] main.lua", `table.insert(listeners, function() return "other" end)`}
	r := start(t, vmtest.Program(rules, mod("caw")...))
	r.want(1, "1 caw heard 7")
	for _, p := range [][]string{nil, other} {
		testkit.Must(t, r.reload(vmtest.Program(rules, p...)))
		r.restore()
		r.want(1, "nil nil nil 7")
	}
	testkit.Must(t, r.reload(vmtest.Program(rules, append(other, mod("CAW")...)...)))
	r.want(1, "2 CAW heard 7")
}
