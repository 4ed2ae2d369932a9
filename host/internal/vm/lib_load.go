package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// MaxChunkName is the most bytes of what errors call a text that a script has compiled.
const MaxChunkName = 80

// What compiling costs, in instructions. The compiler's whole budget is worth a whole call's.
const (
	compileCost          = 2000
	effortPerInstruction = 4
	bytesPerInstruction  = 4
)

// loadLibrary has the functions that compile source. There is none for bytecode.
func (m *VM) loadLibrary() Functions {
	return Functions{"loadstring": m.luaLoadString, "load": m.luaLoad}
}

func (m *VM) luaLoadString() int {
	source := m.StringArg(1)
	return m.compileText(source, m.chunkNameArg(source), m.L.G.Global)
}

// luaLoad also takes a string, a mode and an environment, as it does in LuaJIT. A library that finds no setfenv relies on those.
func (m *VM) luaLoad() int {
	environment := m.L.G.Global
	if m.isGiven(4) {
		environment = m.TableArg(4).Lua()
	}
	if m.isGiven(3) && !strings.Contains(m.StringArg(3), "t") {
		return m.Push(lua.LNil, lua.LString("only text can be loaded, so the mode must have a 't'"))
	}
	if source, isText := m.L.Get(1).(lua.LString); isText {
		return m.compileText(string(source), m.chunkNameArg(string(source)), environment)
	}
	if m.L.Get(1).Type() != lua.LTFunction {
		m.failType(1, lua.LTFunction)
	}
	name := m.chunkNameArg("=(load)")
	source, failure := m.readPieces(m.L.Get(1))
	if failure != nil {
		return m.Push(lua.LNil, failure)
	}
	return m.compileText(source, name, environment)
}

// readPieces calls a reader until that gives nil or "".
func (m *VM) readPieces(reader lua.LValue) (source string, failure lua.LValue) {
	var pieces strings.Builder
	for {
		m.L.SetTop(0)
		m.Push(reader)
		if failure := m.protectedCall(0); failure != nil {
			return "", failure
		}
		piece := m.L.Get(1)
		if piece == lua.LNil || piece == lua.LString("") {
			return pieces.String(), nil
		}
		if !lua.LVCanConvToString(piece) {
			return "", lua.LString(m.frameAt(1).withPlace("reader function must return a string"))
		}
		m.Spend(len(Text(piece)) / bytesPerInstruction)
		m.checkStringLength(pieces.Len() + len(Text(piece)))
		pieces.WriteString(Text(piece))
	}
}

// chunkNameArg returns what Lua calls a text in its errors.
func (m *VM) chunkNameArg(otherwise string) string {
	name := otherwise
	if m.isGiven(2) {
		name = m.StringArg(2)
	}
	// These are Lua's own limits.
	const maxGiven, maxFile, maxQuoted = 59, 52, 43
	if given, found := strings.CutPrefix(name, "="); found {
		return given[:min(len(given), maxGiven)]
	}
	if file, found := strings.CutPrefix(name, "@"); found {
		if len(file) > maxFile {
			return "..." + file[len(file)-maxFile:]
		}
		return file
	}
	shown := name[:min(len(name), maxQuoted)]
	if end := strings.IndexAny(shown, "\r\n"); end >= 0 {
		shown = shown[:end]
	}
	if shown != name {
		shown += "..."
	}
	return `[string "` + shown + `"]`
}

// compileText gives a function, or else nil and a message.
func (m *VM) compileText(source, name string, environment *lua.LTable) int {
	if strings.HasPrefix(source, "\x1b") {
		return m.Push(lua.LNil, lua.LString(name+": only text can be loaded, and this is bytecode"))
	}
	m.Spend(compileCost + len(source)/bytesPerInstruction)
	compiler := NewCompiler()
	chunk, err := compiler.Compile(name, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source))
	m.Spend(compiler.Effort() / effortPerInstruction)
	if err != nil {
		return m.Push(lua.LNil, lua.LString(script.Place{File: name, Line: err.Line}.String()+": "+err.Message))
	}
	function := m.L.NewFunctionFromProto(chunk.Proto)
	function.Env = environment
	return m.Push(function)
}
