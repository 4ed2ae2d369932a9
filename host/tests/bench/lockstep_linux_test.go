package bench

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"windfall/host/internal/app"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/window"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// lockstep is a window on whose clock each frame takes one step, however long it really took.
type lockstep struct {
	*window.Window
	now time.Time
}

func (l *lockstep) Now() time.Time { return l.now }

func (l *lockstep) Draw(s scene.Scene) {
	l.Window.Draw(s)
	l.now = l.now.Add(time.Second/session.StepsPerSecond + 1)
}

// playInLockstep is the command play-lockstep DIR STEPS. It plays and records as windfall play
// does, but never waits, as the LÖVE scene does not. It prints each frame's milliseconds.
func playInLockstep() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	steps, err := strconv.Atoi(os.Args[2])
	must(err)
	watcher := app.Watcher{Sources: gametest.Sources()}
	watcher.Sources.Rules = pack.Folder{Dir: os.Args[1]}
	edits := watcher.Watch(pack.Selection{})
	win, err := window.Open(new(0))
	must(err)
	profileDir, err := profile.Dir()
	must(err)
	game, err := app.New(&lockstep{Window: win, now: time.Now()}, app.Options{
		Session:   session.Options{Scheduler: session.Scheduler("fixed", true), MaxSteps: &steps},
		Print:     func(line string) { fmt.Println(line) },
		Mode:      rules.DefaultMode,
		NextSetup: func(mode string) rules.Setup { return rules.Setup{Seed: 1, Mode: mode} },
		SkipTitle: true, ProfileDir: profileDir, Origin: profile.UsualOrigin, First: <-edits, Edits: edits,
		Report: func(err error) { log.Print(err) },
	})
	must(err)
	frames := make([]float64, 0, steps+1)
	for !game.Session().Ended() {
		frames = append(frames, measure.Milliseconds(game.Frame))
	}
	must(game.Close())
	must(json.NewEncoder(os.Stdout).Encode(frames))
}
