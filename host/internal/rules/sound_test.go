package rules

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
)

// describeCues gives each as its name, any id, its volume and the tick at which it began.
func describeCues(cues Cues) string {
	var parts []string
	for _, cue := range append([]Cue{cues.Music}, cues.Loops...) {
		parts = append(parts, fmt.Sprintf("%s%s*%v@%d", cue.Name, cue.ID, cue.Volume, cue.Began))
	}
	return strings.Join(parts, " ")
}

func TestTheMusicAndTheLoopsFollowTheCallsAndSurviveARestore(t *testing.T) {
	steps := []struct{ calls, want string }{
		{`game.music("calm")`, "calm*1@0"},
		{`game.music("boss", { fade = 2 }) game.loop("hum")`, "boss*1@2 hum*1@2"},
		{`game.music("Boss", { volume = 0.5 }) game.loop("HUM", { volume = 0.25 })`, "boss*0.5@2 hum*0.25@2"},
		{`game.loop("hum", { id = 1, volume = 7 }) game.loop("hum", { id = "b" }) game.loop("rain", { id = 1 })`, "boss*0.5@2 hum*0.25@2 hum1*1@4 humb*1@4 rain1*1@4"},
		{`game.stop("hum", { id = 1 }) game.music(false)`, "*1@5 hum*0.25@2 humb*1@4 rain1*1@4"},
		{`game.stop("hum") game.stop("never") game.music(nil, { fade = 1 })`, "*1@5 rain1*1@4"},
		{`game.stop("rain") game.music("calm")`, "calm*1@7"},
	}
	source := `game.declare { music = "calm" } function update() `
	for i, step := range steps {
		source += fmt.Sprintf("if game.tick == %d then %s end ", i+1, step.calls)
	}
	g := start(t, source+"end", nil)
	for _, step := range steps {
		testkit.Must(t, g.Step(input.Step{}, dt, nil))
		saved, err := g.Save()
		testkit.Must(t, err)
		g, err = g.Rules().Restore(saved)
		testkit.Must(t, err)
		if got := describeCues(g.Cues()); got != step.want {
			t.Errorf("after %s: got %q, want %q", step.calls, got, step.want)
		}
	}
}

func TestSoundsThatPlayOnceAndLoopsThatAreOverLeaveTheHashAlone(t *testing.T) {
	var out Output
	without, _ := start(t, ``, nil).Save()
	with, _ := start(t, `function init() game.play("a", { pan = -3 }) game.loop("b") game.stop("b") end`, &out).Save()
	if with.State.Hash() != without.State.Hash() || out.Sounds[0].Pan != -1 {
		t.Errorf("played %v, and the hashes are %v and %v", out.Sounds, with.State.Hash(), without.State.Hash())
	}
}

func TestAWrongCallForSoundIsAFaultThatNamesIt(t *testing.T) {
	for source, want := range map[string]string{
		`game.music("a")`: "game.music cannot be called while the scripts load",
		`function snapshot() game.loop("a") return {} end`:    "game.loop changes the run",
		`function autoplay() game.stop("a") end`:              "game.stop changes the run",
		`function init() game.music(true) end`:                "game.music takes the name of a sound, but got true",
		`function init() game.loop("") end`:                   "game.loop takes the name of a sound",
		`function init() game.stop() end`:                     "game.stop takes the name of a sound, but got nil",
		`function init() game.music("a", 2) end`:              "game.music: the options must be a table, but they are 2",
		`function init() game.music("a", { fade = -1 }) end`:  "game.music: fade must be from 0 to 60 seconds, but it is -1",
		`function init() game.music("a", { fade = 1/0 }) end`: "game.music: fade must be a finite number",
		`function init() game.play("a", { pan = 0/0 }) end`:   "game.play: pan must be a finite number, but it is NaN",
		`function init() game.loop("a", { id = {} }) end`:     "game.loop: id must be a string or a number",
		`function init() game.loop(("a"):rep(1001)) end`:      "game.loop: the name is longer than 1000 bytes",
	} {
		g, _, err := Start(vm.Compile(testkit.Main(source)), Setup{}, nil)
		if err == nil {
			_, err = g.Autoplay(nil)
		}
		testkit.WantError(t, err, "main.lua:1:", want)
	}
}

func TestALoopPastTheLimitIsAWarning(t *testing.T) {
	var out Output
	g := start(t, `function init() for id = 1, 33 do game.loop("bee", { id = id }) end game.loop("bee", { id = 1, volume = 0 }) end`, &out)
	loops := g.Cues().Loops
	if len(loops) != maxLoops || loops[0].Volume != 0 || len(out.Warnings) != 1 || !strings.Contains(out.Warnings[0].Message, `"bee" is not started`) {
		t.Errorf("got %d loops, and %v", len(loops), out.Warnings)
	}
	manual.WantLimit(t, "sound-loops", maxLoops)
}

func TestWhatAReloadDoesToTheMusicAndTheLoops(t *testing.T) {
	inInit := func(calls string) string { return `game.declare { music = "calm" } function init() ` + calls + " end " }
	inUpdate := func(calls string) string { return "function update() " + calls + "\nend " }
	for name, c := range map[string]struct{ before, after, want string }{
		"nothing":             {inInit(`game.loop "a"`) + inUpdate(`game.loop("b") game.music("c")`), inInit(`game.loop "a"`) + inUpdate(`game.loop("b")`), "c*1@1 a*1@0 b*1@1"},
		"added to init":       {inInit(``), inInit(`game.music("a") game.loop("b")`), "a*1@0 b*1@0"},
		"changed in init":     {inInit(`game.music("a") game.loop("b")`), inInit(`game.music("c") game.loop("b", { volume = 0.5 })`), "c*1@0 b*0.5@0"},
		"deleted from init":   {inInit(`game.music("a") game.loop("b" .. 1)`), inInit(``), "calm*1@0"},
		"the run has its own": {inInit(`game.loop("b")`) + inUpdate(`game.music("boss") game.stop("b")`), inInit(`game.music("a") game.loop("b", { pan = 1 })`), "boss*1@1"},
		"a loop's code":       {inInit(``) + inUpdate(`game.loop("a") game.loop("b")`), inInit(``) + inUpdate(`game.loop("a") -- game.loop("b")`), "calm*1@0 a*1@1"},
		"a name worked out":   {inInit(``) + inUpdate(`game.loop("a" .. 1)`), inInit(``), "calm*1@0 a1*1@1"},
		"reloaded() decides":  {inInit(`game.loop("a")`), inInit(`game.loop("a")`) + `function reloaded() game.stop("a") end`, "calm*1@0"},
	} {
		g := start(t, c.before, nil)
		testkit.Must(t, g.Step(input.Step{}, dt, nil))
		saved, err := g.Save()
		testkit.Must(t, err)
		g, _, err = g.Rules().Reload(vm.Compile(testkit.Main(c.after)), saved, nil)
		testkit.Must(t, err)
		if got := describeCues(g.Cues()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
