package ghost

import (
	"fmt"
	"slices"
	"testing"

	"windfall/host/internal/camera"
	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
)

// walker moves by 10 in each step, scores as it goes, and gets a bonus at tick 100. Its picture is the test's to give.
func walker(picture string) string {
	return fmt.Sprintf(`
		function init() state.x = 0 end
		function update()
			state.x = state.x + 10 * input.x
			if game.tick == 100 or state.x < -50 then game.finish { score = state.x + 7 } end
		end
		function counters() return { score = state.x } end
		local function hero() return { sprite = "hero", x = state.x, y = 100 } end
		local function marked(item) return { shape = "player", items = { item } } end
		local function camera(items) return { shape = "group", camera = true, x = 640 - 2 * state.x, scale = 2, items = items } end
		function snapshot() return { %s } end `, picture)
}

func start(t *testing.T, source string) *timeline.Run {
	t.Helper()
	run, err := timeline.Start(vm.Compile(testkit.Main(source)), rules.Setup{}, true, nil)
	testkit.Must(t, err)
	return run
}

func walk(t *testing.T, run *timeline.Run, direction float64, steps int) {
	t.Helper()
	for range steps {
		testkit.Must(t, run.Step(timeline.Step{Input: input.Step{X: input.AxisOf(direction)}, DT: timeline.FixedDT}, nil))
	}
}

// recorded returns a run that has walked to the right.
func recorded(t *testing.T, source string, steps int) *replay.History {
	t.Helper()
	run := start(t, source)
	walk(t, run, 1, steps)
	_, err := run.Checkpoint()
	testkit.Must(t, err)
	return run.History()
}

type racing struct {
	*Race
	t      *testing.T
	player *timeline.Run
}

func newRacing(t *testing.T, source string, ghostSteps int) racing {
	t.Helper()
	race, err := NewRace(recorded(t, source, ghostSteps))
	testkit.Must(t, err)
	return racing{race, t, start(t, source)}
}

func (r racing) play(direction float64, steps int) {
	for range steps {
		walk(r.t, r.player, direction, 1)
		r.Follow(r.player, r.player.Progress().Tick)
	}
}

func (r racing) shown() []scene.Item { return r.Into(r.player.Items(), 1) }

// sprites lists the names and the places on the field of those that are drawn, in order. A ghost's two layers count as one.
func sprites(space *camera.Space, items []scene.Item) (found []string) {
	for item := range camera.Singles(items, 1) {
		if x, _, _ := space.Show(item.MiddleAt(1)); item.Kind == scene.Sprite {
			found = append(found, fmt.Sprint(item.Content, " ", x))
		}
	}
	for inner, members := range space.Groups(items) {
		switch grouping := inner.Group.Detail.Grouping; {
		case grouping.Blend == scene.AddBlend:
		case grouping.Opacity < 1:
			for _, sprite := range sprites(inner, members) {
				found = append(found, "faint "+sprite)
			}
		default:
			found = append(found, sprites(inner, members)...)
		}
	}
	return found
}

func TestOnlyTheGhostsPlayerIsDrawnAndThroughThePlayersCamera(t *testing.T) {
	const rock = `{ sprite = "rock", x = 5, y = 0 }`
	for name, c := range map[string]struct {
		picture string
		want    []string
	}{
		"on the field":   {rock + `, marked(hero())`, []string{"rock 5", "faint hero 100", "hero 50"}},
		"under a camera": {`camera { ` + rock + `, marked(hero()) }, marked(false)`, []string{"rock 550", "faint hero 740", "hero 640"}},
		"while the player has no mark": {
			`camera { ` + rock + `, state.x ~= 50 and marked(hero()) }`, []string{"rock 550", "faint hero 740"},
		},
		"with more marks than the player": {
			`marked(hero()), state.x > 50 and marked(` + rock + `)`, []string{"faint hero 100", "faint rock 5", "hero 50"},
		},
		"with a mark in a mark":       {`marked(marked(hero()))`, []string{"faint hero 100", "hero 50"}},
		"unmarked":                    {rock + `, hero()`, []string{"rock 5", "hero 50", "faint hero 100"}},
		"unmarked, in moving scenery": {`{ sprite = "rock", x = -state.x, y = 0 }`, []string{"rock -50"}},
		"unmarked, among its like":    {`hero(), { sprite = "hero", x = 0, y = 0 }`, []string{"hero 50", "hero 0"}},
		"a field of the script's own": {`{ shape = "group", player = true, items = { ` + rock + ` } }`, []string{"rock 5"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRacing(t, walker(c.picture), 100)
			r.play(0.5, 10)
			own := sprites(nil, r.player.Items())
			if got := sprites(nil, r.shown()); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if after := sprites(nil, r.player.Items()); !slices.Equal(after, own) {
				t.Errorf("the player's own picture has changed from %q to %q", own, after)
			}
		})
	}
}

func TestAnArrowPointsAtAGhostThatIsOutOfSight(t *testing.T) {
	r := newRacing(t, walker(`camera { marked(hero()) }`), 100)
	isArrow := func(item scene.Item) bool { return item.Kind == scene.Polygon }
	r.play(0, 32)
	if slices.ContainsFunc(r.shown(), isArrow) {
		t.Error("there is an arrow to a ghost that is in sight")
	}
	r.play(0, 1)
	shown := r.shown()
	want := scene.Pose{X: scene.Width - arrowMargin, Y: 200, Scale: 1}
	if last := shown[len(shown)-1]; !isArrow(last) || last.Current != want {
		t.Errorf("the last item is %+v", last)
	}
}

func (r racing) wantStanding(player, ghost float64, hasEnded bool) {
	r.t.Helper()
	want := Standing{timeline.Score{Points: player, IsKnown: true}, timeline.Score{Points: ghost, IsKnown: true}, hasEnded}
	if got := r.Standing(); got != want {
		r.t.Errorf("at tick %d the standing is %+v, want %+v", r.player.Progress().Tick, got, want)
	}
}

func TestAGhostsScoreEndsOnItsReplaysOwn(t *testing.T) {
	r := newRacing(t, walker(`marked(hero())`), 100)
	r.play(0.5, 99)
	r.wantStanding(495, 990, false)
	r.play(0.5, 1)
	r.wantStanding(507, 1007, true)

	// This player is out at tick 6.
	r = newRacing(t, walker(`marked(hero())`), 100)
	r.play(-1, 6)
	r.wantStanding(-53, 1007, true)
}

func TestTheGhostOfAnUnfinishedRunLeavesTheFieldWithItsLastScore(t *testing.T) {
	r := newRacing(t, walker(`marked(hero())`), 20)
	r.play(0.5, 50)
	r.wantStanding(250, 200, true)
	if got := sprites(nil, r.shown()); len(got) != 1 {
		t.Errorf("the field has %q", got)
	}
}

func TestReadingTheScoresChangesNeitherRun(t *testing.T) {
	source := walker(`marked(hero())`) + `function counters() state.x = state.x + math.random() return { score = 1 } end`
	r := newRacing(t, source, 100)
	r.play(1, 100)
	r.wantStanding(1007, 1007, true)
	testkit.Must(t, r.Problem())
}

func TestLargeStatesAreComparedAtTheSameTick(t *testing.T) {
	// The work makes the player's run save itself more often than the ghost's.
	source := walker(`marked(hero())`) + `
		function init() state.x, state.ballast = 0, ("x"):rep(33 * 1024) end
		local step = update
		function update() step() for _ = 1, game.tick == 40 and 600000 or 0 do end end`
	r := newRacing(t, source, 50)
	r.play(1, 50)
	r.wantStanding(300, 300, true)
	manual.WantLimit(t, "ghost-fresh-score-kib", 32)
}

func TestRulesWithoutAScoreHaveALeadOnlyAtTheEnd(t *testing.T) {
	for counters, problem := range map[string]string{`counters = nil`: "", `function counters() error("no such thing") end`: "no such thing"} {
		r := newRacing(t, walker(`marked(hero())`)+counters, 100)
		r.play(0, 99)
		if _, isKnown := r.Standing().Lead(); isKnown {
			t.Errorf("with %s, there is a lead: %+v", counters, r.Standing())
		}
		r.play(0, 1)
		r.wantStanding(7, 1007, true)
		if problem == "" {
			testkit.Must(t, r.Problem())
		} else {
			testkit.WantError(t, r.Problem(), "counters() fails", problem)
		}
	}
}

func TestAGhostThatIsNotAsItWasRecordedSaysSo(t *testing.T) {
	// The branch starts the variable outside state afresh in the recorded run, which its history does not tell.
	for slip, want := range map[string]string{`state.x = 0`: "the ghost diverges after tick", `error("lost")`: "the ghost cannot go on"} {
		source := walker(`marked(hero())`) + `
			local steps, step = 0, update
			function update() step() steps = steps + 1 if steps == 50 and input.x > 0 then ` + slip + ` end end`
		run := start(t, source)
		walk(t, run, 1, 40)
		branch, err := run.Fork()
		testkit.Must(t, err)
		testkit.Must(t, branch.Commit())
		walk(t, run, 1, 20)
		race, err := NewRace(run.History())
		testkit.Must(t, err)
		r := racing{race, t, start(t, source)}
		r.play(0, 70)
		testkit.WantError(t, r.Problem(), want)
		if !r.Standing().GhostHasEnded {
			t.Errorf("after %s, the ghost has not ended", slip)
		}
	}
}
