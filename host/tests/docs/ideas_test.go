package docs

import (
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

const ballFile = "ball/main.lua"

func startBall(t *testing.T) (*reader, launch) {
	r := newReader(t)
	r.write(ballFile, manual.Example(t, "ideas-ball"))
	return r, r.typeCommands(manual.Example(t, "ideas-start"))
}

func TestCheckNamesTheCounterOutsideTheBallsState(t *testing.T) {
	r, l := startBall(t)
	l.wantNoFindings(t)
	r.write(ballFile, r.read(ballFile)+manual.Example(t, "ideas-hidden"))
	findings := gametest.Findings(t, l.sources, stepsForHiddenState)
	if len(findings) != 1 || !strings.Contains(findings[0], "the local steps changes outside state") {
		t.Errorf("check finds %q", findings)
	}
}

func TestTheBallTakesEachEditInOneRun(t *testing.T) {
	r, l := startBall(t)
	g := l.start(t, gametest.Options{})
	save := func(source string) {
		r.write(ballFile, source)
		testkit.Must(t, g.Reload(gametest.Compile(l.scripts(t))))
	}
	addTo := func(function, label string) {
		header := "function " + function + "\n"
		save(strings.Replace(r.read(ballFile), header, header+manual.Example(t, label), 1))
	}

	addTo("update(dt)", "ideas-kick")
	pressPrimary(g)
	g.Want(gametest.Numbers{"speed": -600 + 1500/60})

	save(r.read(ballFile) + manual.Example(t, "ideas-shadow"))
	addTo("update(dt)", "ideas-prev")
	g.Step(1)
	if ball := g.Scene().Game[1]; ball.Previous.Y <= ball.Current.Y {
		t.Errorf("the rising ball is drawn from %v to %v", ball.Previous.Y, ball.Current.Y)
	}

	speed := g.Number("speed")
	_, afterFirstLine, _ := strings.Cut(r.read(ballFile), "\n")
	save(manual.Example(t, "ideas-gravity") + afterFirstLine)
	addTo("init()", "ideas-field")
	g.Step(6)
	g.Want(gametest.Numbers{"speed": speed + 4000/10, "bounces": 0})

	addTo("update(dt)", "ideas-gust")
	l.wantNoFindings(t)
	var endings []string
	for command := range strings.Lines(manual.Example(t, "ideas-twice")) {
		r.typeCommands(command)
		endings = append(endings, r.output)
	}
	if len(endings) != 2 || endings[0] != endings[1] {
		t.Errorf("the same seed gave %q", endings)
	}
}
