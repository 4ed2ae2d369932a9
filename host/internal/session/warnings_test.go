package session

import (
	"strings"
	"testing"
	"time"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

func TestPastTheLimitOneWarningSaysThatThereAreMore(t *testing.T) {
	s, err := New(Options{Scheduler: loop.Fixed()})
	testkit.Must(t, err)
	scripts := testkit.Main(`function update() game.expect { name = "n" .. game.tick, among = { "a" } } end`)
	testkit.Must(t, s.Start(vm.Compile(scripts), rules.Setup{}))
	var warnings []string
	for range 2 * maxWarnings {
		for _, event := range s.Advance(time.Second/StepsPerSecond, nil) {
			if warned, ok := event.(Warned); ok {
				warnings = append(warnings, warned.Err.Error())
			}
		}
	}
	if len(warnings) != maxWarnings+1 || !strings.Contains(warnings[maxWarnings], "more than 100 warnings") {
		t.Errorf("got %d warnings", len(warnings))
	}
}
