package vm_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

// A stepped program defines init() and step(). Its steps are closures in state, over the same variables.
const (
	stepsPerProgram = 6
	stepDriver      = "state = {} function step() state.at = (state.at or 0) + 1 show(pcall(state.steps[state.at], 1, 2)) end\n"
	preludeNames    = "z, show, dump, trace, many, none, fuel, spent, kept, keep, V, box, strict, " +
		"n1, n2, n3, n4, s1, s2, a1, a2, l1, l2, m1, m2, o1, o2, r, f1, f2"
)

// steppedProgram keeps its variables in one of three ways, by its seed.
func (g *generator) steppedProgram(seed int) string {
	g.random = rand.New(rand.NewPCG(uint64(seed), 1))
	g.hasDots = true
	steps := "state.steps = {\n"
	for range stepsPerProgram {
		steps += "function(...)\n" + g.expand("step", 0) + "\nend,\n"
	}
	steps += "}\n"
	asUpvalues := "local " + preludeNames + "\n" + g.prelude + steps

	switch seed % 3 {
	case 0:
		return stepDriver + g.prelude + "function init()\n" + asUpvalues + "end\n"
	case 1:
		return stepDriver + g.prelude + "function init() assert(loadstring([====[" + asUpvalues + "]====]))() end\n"
	}
	// Here the helpers and the class are made while loading, and the variables are changes to the table of globals.
	helpers, variables, _ := strings.Cut(g.prelude, "\nn1, ")
	return stepDriver + helpers + "\nfunction init() state.globals = _G\nn1, " + variables + g.expand("locals", 0) + "\n" + steps + "end\n"
}

// playRestored calls init() and then step(). Before a step, it may go on in a fresh VM.
func playRestored(t *testing.T, steps int, shouldRestore func() bool, files ...string) (lines []string) {
	t.Helper()
	m := vmtest.Run(1, files...)
	testkit.Must(t, m.Err)
	m.MustCall(t, "init")
	for range steps {
		if shouldRestore() {
			saved := m.MustEncode(t)
			lines = append(lines, m.Lines...)
			m = m.Fresh(t)
			testkit.Must(t, m.Decode(saved))
			if !m.MustEncode(t).Equal(saved) {
				t.Fatal("a restored state is saved with other bytes")
			}
		}
		m.MustCall(t, "step")
	}
	return append(lines, m.Lines...)
}

func playInRealLua(t *testing.T, steps int, source string) string {
	t.Helper()
	return runRealLua(t, source+fmt.Sprintf("\ninit() for _ = 1, %d do step() end", steps))
}

func TestGeneratedProgramsWithClosuresInStateAgreeWithLuaWhereverTheyAreRestored(t *testing.T) {
	t.Parallel()
	g := newGenerator(t)
	programs := *programCount / 8
	finishedSteps := 0
	for seed := range programs {
		source := g.steppedProgram(seed)
		lines := playRestored(t, stepsPerProgram, func() bool { return g.random.IntN(2) == 0 }, "main.lua", source)
		got := strings.Join(append(lines, "no error"), "\n")
		finishedSteps += strings.Count(got, "\n\"step over\"\ntrue\n")
		if difference := firstDifference(got, playInRealLua(t, stepsPerProgram, source)); difference != "" {
			path := filepath.Join(t.ArtifactDir(), fmt.Sprintf("stepped-%d.lua", seed))
			testkit.Write(t, path, source)
			t.Errorf("%s (kept with -artifacts): %s", path, difference)
		}
	}
	t.Logf("%d of the %d steps ran to their end", finishedSteps, programs*stepsPerProgram)
	if finishedSteps < programs*stepsPerProgram*9/10 {
		t.Error("the programs do too little to show anything")
	}
}

func TestTheObjectsOfLibrariesLiveInState(t *testing.T) {
	t.Parallel()
	const steps = 24
	var libraries []string
	eachSample(t, "habits/lib", func(t *testing.T, path string) {
		libraries = append(libraries, "lib/"+filepath.Base(path), readFile(t, path))
	})
	dir, err := filepath.Abs("testdata/habits")
	testkit.Must(t, err)
	eachSample(t, "habits", func(t *testing.T, path string) {
		source := "state = {} " + readFile(t, path)
		lines := playRestored(t, steps, func() bool { return true }, append(libraries, "main.lua", source)...)
		want := playInRealLua(t, steps, fmt.Sprintf("package.path = [[%s/?.lua]] ", dir)+source)
		if difference := firstDifference(strings.Join(append(lines, "no error"), "\n"), want); difference != "" || len(lines) < steps {
			t.Errorf("%d lines: %s", len(lines), difference)
		}
	})
}
