package closure_test

import (
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// run is a game that a test steps, restores and reloads.
type run struct {
	t    *testing.T
	game *rules.Game
}

func start(t *testing.T, p *script.Program) *run {
	t.Helper()
	game, _, err := rules.Start(p, rules.Setup{Seed: 1}, nil)
	testkit.Must(t, err)
	return &run{t, game}
}

// step returns what some steps print, with spaces between the lines.
func (r *run) step(count int) string {
	r.t.Helper()
	var out rules.Output
	for range count {
		testkit.Must(r.t, r.game.Step(input.Step{}, 1.0/60, &out))
	}
	return strings.ReplaceAll(strings.Join(out.Lines, " "), "\t", " ")
}

func (r *run) want(count int, want string) {
	r.t.Helper()
	if got := r.step(count); got != want {
		r.t.Errorf("printed %q, want %q", got, want)
	}
}

func (r *run) save() rules.Checkpoint {
	r.t.Helper()
	saved, err := r.game.Save()
	testkit.Must(r.t, err)
	return saved
}

func (r *run) restore() {
	r.t.Helper()
	game, err := r.game.Rules().Restore(r.save())
	testkit.Must(r.t, err)
	r.game = game
}

// reload leaves the run as it is if the program is refused.
func (r *run) reload(p *script.Program) error {
	r.t.Helper()
	game, _, err := r.game.Rules().Reload(p, r.save(), nil)
	if err == nil {
		r.game = game
	}
	return err
}

// playTwice returns what a program prints. A second run is restored or reloaded before each step, and must be alike.
func playTwice(t *testing.T, p *script.Program, steps int) string {
	t.Helper()
	original, interrupted := start(t, p), start(t, p)
	var printed []string
	for step := range steps {
		if step%5 == 4 {
			testkit.Must(t, interrupted.reload(vm.Compile(p.Files())))
		} else {
			interrupted.restore()
		}
		want, got := original.step(1), interrupted.step(1)
		if got != want {
			t.Fatalf("step %d printed %q, and after a restore %q", step+1, want, got)
		}
		if !original.save().State.Equal(interrupted.save().State) {
			t.Fatalf("after step %d the states differ: %v", step+1, original.game.Differences(interrupted.game))
		}
		if want != "" {
			printed = append(printed, want)
		}
	}
	return strings.Join(printed, " ")
}
