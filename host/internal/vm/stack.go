package vm

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/library"
	"windfall/host/internal/vm/script"
)

// maxLevel bounds a walk up the stack. gopher-lua finds each level by counting from the top, which is quadratic.
const maxLevel = 1000

// frame is a running function. Only a script's has a file and a site.
type frame struct {
	file string
	// source is nil for a function from loadstring, whose file is only a name.
	source *script.File
	compile.Site
	// position is what gopher-lua takes for the line.
	position int
	function *lua.LFunction
	info     *lua.Debug
}

// isInScripts is false for a built-in module, whose lines are no help with a mistake.
func (f frame) isInScripts() bool { return f.source != nil && !f.source.IsBuiltIn }

func (f frame) isBuiltIn() bool { return f.source != nil && f.source.IsBuiltIn }

func (f frame) place() script.Place { return script.Place{File: f.file, Line: f.Line} }

// hiddenFunction makes a Go function that does not count as a level of the stack, because Lua
// would have done its work in an instruction. It is recognised by having no environment.
func hiddenFunction(body lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: body}
}

// frames yields the levels of the stack as Lua counts them, from the running function.
func (m *VM) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for level := range maxLevel {
			info, ok := m.L.GetStack(level)
			if !ok {
				return
			}
			value, _ := m.L.GetInfo("Slf", info, nil)
			fn := value.(*lua.LFunction)
			// The bottom frame counts even if it is hidden, because gopher-lua also gives it for tail calls.
			if fn.IsG && fn.Env == nil && info.What != "main" {
				continue
			}
			f := frame{function: fn, info: info}
			if !fn.IsG {
				f.file = info.Source
				f.position = max(info.CurrentLine, 1)
				chunk := compile.FunctionOf(fn).Chunk
				f.source = m.program.FileOf(chunk)
				f.Site = chunk.Site(f.position)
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
		if level == 0 {
			return f
		}
		level--
	}
	return frame{}
}

// RunningLine returns the first line of the call stack, or the zero place.
func (m *VM) RunningLine() script.Place {
	for f := range m.frames() {
		if f.isInScripts() {
			return f.place()
		}
	}
	return script.Place{}
}

// CallStack lists the innermost lines of files that are running, without the
// repeats of a recursion.
func (m *VM) CallStack() (stack []script.Place) {
	for f := range m.frames() {
		if f.isInScripts() {
			stack = append(stack, f.place())
		}
	}
	return slices.Compact(stack)
}

// innermostLua returns the zero frame if only Go is running.
func (m *VM) innermostLua() frame {
	for f := range m.frames() {
		if !f.function.IsG {
			return f
		}
	}
	return frame{}
}

// IsInBuiltInModule reports whether the innermost line that is running is in one.
func (m *VM) IsInBuiltInModule() bool { return m.innermostLua().isBuiltIn() }

// RunningTask returns the task of windfall.timer that the innermost line works for, or nil.
func (m *VM) RunningTask() (task *lua.LTable) {
	if f := m.innermostLua(); f.isBuiltIn() && f.KnowsLocals() {
		value, _ := m.variableOf(f, library.TaskVariable)
		task, _ = value.(*lua.LTable)
	}
	return task
}
