package vm_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

var programCount = flag.Int("programs", 400, "how many generated programs to compare with lua5.1")

// generator writes random programs from testdata/generator/grammar.txt.
type generator struct {
	alternatives map[string][]string
	prelude      string
	reference    *regexp.Regexp

	random  *rand.Rand
	hasDots bool
}

func newGenerator(t testing.TB) *generator {
	g := &generator{
		alternatives: map[string][]string{"nothing": {""}},
		prelude:      readFile(t, "testdata/generator/prelude.lua"),
		reference:    regexp.MustCompile(`\$[a-z]+`),
	}
	name := ""
	for line := range strings.SplitSeq(readFile(t, "testdata/generator/grammar.txt"), "\n") {
		if alternative, ok := strings.CutPrefix(line, "  "); ok {
			g.alternatives[name] = append(g.alternatives[name], strings.ReplaceAll(alternative, "|", "\n"))
		} else {
			name = line
		}
	}
	return g
}

func (g *generator) program(seed int) string {
	g.random = rand.New(rand.NewPCG(uint64(seed), 0))
	g.hasDots = true
	return g.prelude + g.expand("program", 0) + "\n"
}

func (g *generator) expand(name string, depth int) string {
	defer func(outer bool) { g.hasDots = outer }(g.hasDots)
	switch name {
	case "dots":
		if g.hasDots {
			return "..."
		}
		return "many(a1, 2)"
	case "body", "varbody":
		g.hasDots = name == "varbody"
		return g.expand("stats", depth) + "\n" + g.expand("result", depth)
	}
	alternatives := g.alternatives[name]
	alternative := alternatives[g.random.IntN(len(alternatives))]
	if depth > 6+g.random.IntN(8) && strings.Contains(alternative, "$") {
		alternative = alternatives[0]
	}
	g.hasDots = g.hasDots && !strings.Contains(alternative, "function(")
	return g.reference.ReplaceAllStringFunc(alternative, func(reference string) string { return g.expand(reference[1:], depth+1) })
}

// runRealLua returns what Lua 5.1 prints for source, and then its error, if any.
func runRealLua(t testing.TB, source string) string {
	t.Helper()
	dir := t.TempDir()
	defer os.RemoveAll(dir)
	testkit.Write(t, filepath.Join(dir, "main.lua"), source)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, testkit.Tool(t, "lua5.1"), "-e",
		`print(select(2, pcall(assert(loadfile("main.lua")), "main")) or "no error")`)
	command.Dir = dir
	command.Env = []string{"LC_ALL=C"}
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, out)
	}
	return strings.TrimSuffix(string(out), "\n")
}

func TestGeneratedProgramsAgreeWithLua(t *testing.T) {
	t.Parallel()
	g := newGenerator(t)
	lines := 0
	unfinished := 0
	for seed := range *programCount {
		source := g.program(seed)
		m := vmtest.Run(1, "main.lua", source)
		ending := "no error"
		if fault, ok := m.Err.(*script.Fault); ok {
			ending = fmt.Sprintf("%v: %s", fault.Place, fault.Message)
			unfinished++
		}
		lines += len(m.Lines)
		if difference := firstDifference(strings.Join(append(m.Lines, ending), "\n"), runRealLua(t, source)); difference != "" {
			path := filepath.Join(t.ArtifactDir(), fmt.Sprintf("%d.lua", seed))
			testkit.Write(t, path, source)
			t.Errorf("%s (kept with -artifacts): %s", path, difference)
		}
	}
	t.Logf("%d programs printed %d lines, and %d ended in an error", *programCount, lines, unfinished)
	if lines < 10**programCount || unfinished > *programCount/10 {
		t.Error("the programs do too little to show anything")
	}
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(want+"\n(the end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d of the output\n got %.300q\nwant %.300q", i+1, gotLines[i], wantLines[i])
		}
	}
	return ""
}
