package closure_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/vm/vmtest"
)

// pending is one call of after, in a source that is edited at random.
type pending struct{ id, delay, version int }

func sourceOf(calls []pending) string {
	var lines strings.Builder
	for _, c := range calls {
		fmt.Fprintf(&lines, "after(%d, function() print('timer%d', %d, x) end)\n", c.delay, c.id, 100+c.version)
	}
	return scheduling("", lines.String())
}

// A save either removes a closure or adds some. One that does both in one place cannot be told from an edit.
func editAtRandom(random *rand.Rand, calls []pending) []pending {
	calls = slices.Clone(calls)
	removes := random.IntN(4) == 0
	for edit := range 1 + random.IntN(3) {
		a, b := random.IntN(len(calls)), random.IntN(len(calls))
		switch kind := random.IntN(5); {
		case kind <= 1:
			calls[a].version++
		case kind == 2:
			calls[a].delay = random.IntN(4)
		case kind == 3:
			calls[a], calls[b] = calls[b], calls[a]
		case removes && len(calls) > 1:
			calls = slices.Delete(calls, a, a+1)
		case !removes:
			calls = slices.Insert(calls, a, pending{id: 10 + edit, delay: random.IntN(4)})
		}
	}
	return calls
}

func TestRandomEditsNeverGiveAClosureTheWrongBody(t *testing.T) {
	const saves = 200
	random := rand.New(rand.NewPCG(1, 2))
	taken := 0
	for range saves {
		before := make([]pending, 1+random.IntN(4))
		for i := range before {
			before[i] = pending{id: i, delay: random.IntN(4)}
		}
		after := editAtRandom(random, before)
		r := start(t, vmtest.Program(sourceOf(before)))
		r.step(1)
		if r.reload(vmtest.Program(sourceOf(after))) != nil {
			continue
		}
		taken++
		var want []string
		for _, old := range before {
			edited := pending{id: -1}
			if i := slices.IndexFunc(after, func(c pending) bool { return c.id == old.id }); i >= 0 {
				edited = after[i]
			}
			want = append(want, fmt.Sprintf("timer%d %d kept", edited.id, 100+edited.version))
		}
		if got := r.step(1); got != strings.Join(want, " ") {
			t.Errorf("%v became %v, and printed %s", before, after, got)
		}
	}
	t.Logf("%d of %d saves were taken", taken, saves)
	if taken < saves*3/4 {
		t.Error("too many saves are refused")
	}
}
