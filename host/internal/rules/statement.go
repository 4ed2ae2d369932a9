package rules

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/trace"
)

// Execute runs some Lua between two steps, in a new game. It touches no running one. Only what
// the statement does to the state is kept, since nothing else would survive a rewind.
func (r *Rules) Execute(statement string, from Checkpoint, out *Output) (*Game, Checkpoint, error) {
	file := compileTyped(statement)
	if file.Fault != nil {
		return nil, Checkpoint{}, file.Fault
	}
	scratch, err := r.RestoreWithoutSnapshot(from, nil)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	scratch.out = out
	if err := scratch.callTyped(&Line{file: file}, func([]lua.LValue) {}); err != nil {
		return nil, Checkpoint{}, err
	}
	after, err := scratch.Save()
	if err != nil {
		return nil, Checkpoint{}, err
	}
	g, err := r.Restore(after)
	return g, after, err
}

// Answer is what a line gave, and what it would change.
type Answer struct {
	// Values are those of an expression, as game.inspect writes them.
	Values []string
	// Suggestion ends a sentence with what may have been meant, if the line is a name or a path that has no value.
	Suggestion string
	// ChangesRun is set if it changed what a checkpoint holds, other than the random generator.
	ChangesRun bool
	// Forgotten has the paths of what it changed outside state, such as tuning.lives.
	Forgotten []string
}

// Try runs a line in a game of its own, which is then dropped.
func (r *Rules) Try(line *Line, at Checkpoint, out *Output) (answer Answer, err error) {
	scratch, err := r.RestoreWithoutSnapshot(at, nil)
	if err != nil {
		return answer, err
	}
	scratch.out = out
	random := scratch.vm.Random()
	err = scratch.callTyped(line, func(values []lua.LValue) { answer.Values = scratch.formatValues(values) })
	if err != nil {
		return answer, err
	}
	if slices.Equal(answer.Values, []string{"nil"}) {
		answer.Suggestion = scratch.suggestInPlaceOf(line.Source)
	}
	scratch.vm.SetRandom(random)
	after, err := scratch.Save()
	answer.ChangesRun = err != nil || after.Progress != at.Progress || !after.State.Equal(at.State)
	if !line.MayChangeRun {
		return answer, nil
	}
	if err != nil {
		return Answer{}, err
	}
	restored, err := r.RestoreWithoutSnapshot(after, nil)
	if err != nil {
		return answer, err
	}
	for _, difference := range scratch.Differences(restored) {
		// A function that is called for its value may fill a cache on the way, and that is no loss.
		fillsCache := line.IsExpression && difference.Extra
		if difference.Variable.Name != StateName && !fillsCache {
			answer.Forgotten = append(answer.Forgotten, difference.Path)
		}
	}
	return answer, nil
}

// suggestInPlaceOf looks for a misspelt field of state, and for a path that lacks "state." at its start.
func (g *Game) suggestInPlaceOf(source string) string {
	if path, err := trace.ParsePath(source); err == nil {
		return path.Suggest(g.vm)
	}
	if path, err := trace.ParsePath(StateName + "." + source); err == nil && path.ValueIn(g.vm) != lua.LNil {
		return "; did you mean " + path.String() + "?"
	}
	return ""
}

// typedFunction is a line as one game has loaded it.
type typedFunction struct {
	line     *Line
	function *lua.LFunction
}

// callTyped runs a line under the limits of any call, and hands its values to use.
func (g *Game) callTyped(line *Line, use func(values []lua.LValue)) error {
	if g.typed.line != line {
		g.typed = typedFunction{line, g.vm.LoadTyped(line.file)}
	}
	clear(g.savedCopies)
	g.soundsPlayed = 0
	g.mayChangeRun = true
	defer func() { g.mayChangeRun = false }()
	return g.vm.Protect(func() error {
		use(g.vm.CallForAll(g.typed.function))
		return nil
	})
}

// luaPrintTables is the print of a typed line, which shows what a table holds.
func (g *Game) luaPrintTables() int {
	values := make([]lua.LValue, g.vm.L.GetTop())
	for i := range values {
		values[i] = g.vm.L.Get(i + 1)
		if vm.HasIdentity(values[i]) {
			values[i] = lua.LString(g.formatBriefly(values[i]))
		}
	}
	g.vm.Call(g.global("print"), values...)
	return 0
}

// docs/reference/console.md states these limits on an answer.
const (
	maxAnswerValues = 20
	// briefLines is what the console shows at once, under the line that was typed.
	briefLines = 7
)

func (g *Game) formatValues(values []lua.LValue) (formatted []string) {
	for i, value := range values {
		if i == maxAnswerValues {
			return append(formatted, "… and more")
		}
		formatted = append(formatted, g.formatBriefly(value))
	}
	return formatted
}

// formatBriefly opens as many levels of tables as fit in a few lines, and at least one.
func (g *Game) formatBriefly(value lua.LValue) string {
	brief := inspect.Format(g.vm, value, 1)
	for depth := 2; depth <= inspect.MaxFormatDepth; depth++ {
		deeper := inspect.Format(g.vm, value, depth)
		if deeper == brief || strings.Count(deeper, "\n") >= briefLines {
			break
		}
		brief = deeper
	}
	return brief
}
