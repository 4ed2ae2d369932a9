package app

import (
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/loop"
)

// scorer is rules that end the run at the first press, and give a point for each step.
const scorer = twoModes + `function update()
	if input.pressed.primary then game.finish { score = game.tick, title = "Done\27", summary = "100%s" } end
end `

func (r *rig) score(points int) {
	for r.tick() < points-1 {
		r.frame(1)
	}
	r.frame(1, input.KeySpace)
	for r.session.Playing() {
		r.frame(1)
	}
}

func TestResultsSayWhereARunStands(t *testing.T) {
	r := newRig(t, scorer)
	r.score(30)
	r.wantOverlay(`Done\027`, "30", "100%s", "A new best!")
	for range profile.TableSize - 1 {
		r.frame(0, input.KeyEnter)
		r.score(20)
	}
	r.wantOverlay("Number 10. Your best is 30")
	r.frame(0, input.KeyF5)
	r.score(5)
	if text := r.overlayText(); !strings.Contains(text, "\nYour best is 30") || len(r.profile.Scores()) != profile.TableSize {
		t.Errorf("with %d scores:\n%s", len(r.profile.Scores()), text)
	}
}

func TestScoresAreKeptByModeRulesAndPractice(t *testing.T) {
	r := newRig(t, scorer)
	r.score(11)
	r.save(scorer + "after_the_end = true")
	r.frame(0, input.KeyF5)
	r.score(12)

	r.frame(0, input.KeyF5)
	r.save(scorer)
	r.score(13)
	r.wantOverlay("A new practice best!", "edited midway")

	r.frame(0, input.KeyF5)
	r.inSettings(func() { r.mark("Game speed", input.KeyLeft) })
	r.frame(20)
	r.inSettings(func() { r.mark("Game speed", input.KeyRight) })
	r.score(14)
	r.wantOverlay("was slowed")

	r.choose("Title screen", "Mode", "Play")
	r.score(15)
	r.choose("Scores")
	r.wantOverlay("►\n15\n", "Wild")
	r.choose("Mode")
	r.wantOverlay("These rules\n1\n11\n100%s\n1 Oct 2026\n2\n3\n")
	r.choose("Table")
	r.wantOverlay("1\n14\n", "2\n13\n", "These rules, practice")
	r.choose("Table")
	r.wantOverlay("1 Oct 2026\n1\n12\n")
}

func TestRunsThatCannotBeComparedAreNotKept(t *testing.T) {
	for why, change := range map[string]func(*Options){
		"bot's scores": func(o *Options) { o.Session.Bot = true },
		"a fixed step": func(o *Options) { o.Session.Scheduler = loop.Variable() },
	} {
		r := newRig(t, "function autoplay() end function update() game.finish { score = 1 } end", change)
		r.frame(20)
		r.wantOverlay(why)
		if scores := r.profile.Scores(); len(scores) > 0 {
			t.Errorf("kept %v", scores)
		}
	}
}

func TestTheRulesCanCallARunPractice(t *testing.T) {
	r := newRig(t, `function update()
		if input.pressed.primary then game.finish { score = game.tick, practice = game.tick > 10 } end
	end`)
	r.score(5)
	r.frame(0, input.KeyF5)
	r.score(20)
	r.wantOverlay("A new practice best!", "Practice, on seed")
	if scores := r.profile.Scores(); len(scores) != 2 || !scores[0].Practice || scores[1].Practice {
		t.Errorf("kept %+v, want only the 20 as practice", scores)
	}
}
