package docs

import (
	"slices"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheExamplesOfDrawingPassTheCheck(t *testing.T) {
	for i, example := range manual.LuaExamples(t, "drawing") {
		sources := gametest.Sources()
		sources.Rules = pack.Folder{Dir: testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(example))}
		if findings := gametest.Findings(t, sources, 60); findings != nil {
			t.Errorf("example %d has %q", i+1, findings)
		}
	}
}

func TestTheManualsCameraPlantsAFlagUnderThePointer(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "drawing-camera")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(30)
	g.Input = input.Step{Pointer: input.PointerAt(740, 200), Pressed: input.Buttons{Primary: true}}
	g.Step(1)
	items := g.Scene().Game
	hasFlag := slices.ContainsFunc(items, func(item scene.Item) bool { return item.Current == scene.Pose{X: 650, Y: 100, Scale: 1} })
	if label := items[len(items)-1]; !hasFlag || label.Current.X != 640 {
		t.Errorf("got %+v", items)
	}
}

func TestTheReferenceAndTheTypesHaveEveryFieldOfLinesAndGroups(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local function spy(class, values)
			return setmetatable({}, { __index = function(_, key) print(class, key) return values[key] end })
		end
		function snapshot()
			return { spy("PathItem", { shape = "line", points = {} }), spy("GroupItem", { shape = "group", items = {}, clip = { 0, 0, 1, 1 } }) }
		end`))
	actual["GroupItem"] = append(actual["GroupItem"], "hide_in")
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	for class, list := range map[string]string{"PathItem": "drawing-path-fields", "GroupItem": "drawing-group-fields"} {
		own := slices.DeleteFunc(slices.Clone(actual[class]), func(name string) bool { return slices.Contains(fieldsOf(t, types, "Item"), name) })
		documented := manual.Listed(t, list).Names()
		wantSame(t, "the fields of the type "+class, fieldsOf(t, types, class), append(own, "x", "y"))
		wantAmong(t, "the fields that the manual should have", own, documented)
		wantAmong(t, "the manual's fields", documented, actual[class])
	}
}
