package vm

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// maxLevel is how far up the stack anything looks. Each look starts at the top.
const maxLevel = 1000

// frame is a running function. Only a script's has a file and a site.
type frame struct {
	file string
	compile.Site
	// position is what gopher-lua takes for the line.
	position int
}

func (f frame) place() script.Place { return script.Place{File: f.file, Line: f.Line} }

// hidden makes a Go function that is no level of the stack, as Lua would have
// done its work in an instruction. Having no environment marks it.
func hidden(body lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: body} }

// frames yields the levels of the stack as Lua counts them, from the running function.
func (m *VM) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for level := range maxLevel {
			info, ok := m.L.GetStack(level)
			if !ok {
				return
			}
			value, _ := m.L.GetInfo("Slf", info, nil)
			fn, f := value.(*lua.LFunction), frame{}
			switch {
			case !fn.IsG:
				position := max(info.CurrentLine, 1)
				f = frame{info.Source, m.program.File(info.Source).Code.Site(position), position}
			case fn.Env == nil && info.What != "main": // the bottom frame also stands in for tail calls
				continue
			}
			if !yield(f) {
				return
			}
		}
	}
}

// frameAt returns the running function at level 0, its caller at 1, and so on.
func (m *VM) frameAt(level int) frame {
	for f := range m.frames() {
		if level--; level < 0 {
			return f
		}
	}
	return frame{}
}

// callStack lists the innermost script lines that are running, without the
// repeats of a recursion.
func (m *VM) callStack() (stack []script.Place) {
	for f := range m.frames() {
		if f.file != "" {
			stack = append(stack, f.place())
		}
	}
	return slices.Compact(stack)
}
