package inspect

import (
	"fmt"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// docs/reference/console.md states these limits. A script can keep the text in its state, so replays depend on every character of it.
const (
	// MaxFormatDepth is how many levels of tables Format can open.
	MaxFormatDepth     = 20
	maxEntriesOfTable  = 200
	maxEntriesInAll    = 2000
	maxFormattedString = 500
)

const (
	formatWidth = 76
	indentation = "  "
	// instructionsPerEntry is about what writing one takes.
	instructionsPerEntry = 30
)

// Format writes a value much as Lua source would, with so many levels of tables open. Use it inside Protect.
func Format(m *vm.VM, value lua.LValue, depth int) string {
	f := formatter{vm: m, maxDepth: depth, enclosing: map[lua.LValue]bool{}}
	return f.value(value, 0)
}

type formatter struct {
	vm       *vm.VM
	maxDepth int
	// enclosing has the tables around the current value.
	enclosing map[lua.LValue]bool
	entries   int
}

func (f *formatter) value(value lua.LValue, depth int) string {
	switch v := value.(type) {
	case lua.LString:
		return quote(string(v))
	case *lua.LTable, *lua.LUserData:
		return f.container(value, depth)
	case *lua.LFunction:
		return describeFunction(f.vm, v)
	}
	return vm.Text(value)
}

// container takes a table or a host object.
func (f *formatter) container(value lua.LValue, depth int) string {
	name := typeName(f.vm, value)
	switch count := entryCount(f.vm, value); {
	case f.enclosing[value]:
		return "<cycle>"
	case count == 0:
		return name + "{}"
	case depth >= f.maxDepth || f.entries >= maxEntriesInAll:
		return fmt.Sprintf("%s{…%d}", name, count)
	}
	f.enclosing[value] = true
	defer delete(f.enclosing, value)
	return name + layOut(f.entriesOf(value, depth), depth)
}

func (f *formatter) entriesOf(container lua.LValue, depth int) (written []string) {
	// The keys are all put in order, however few of them are written.
	f.vm.Spend(entryCount(f.vm, container))
	nextPosition := lua.LNumber(1)
	for key, value := range entries(f.vm, container) {
		if len(written) == maxEntriesOfTable || f.entries >= maxEntriesInAll {
			return append(written, "… and more")
		}
		f.entries++
		f.vm.Spend(instructionsPerEntry)
		if key == nextPosition {
			nextPosition++
			written = append(written, f.value(value, depth+1))
		} else {
			written = append(written, f.key(key)+" = "+f.value(value, depth+1))
		}
	}
	return written
}

func (f *formatter) key(key lua.LValue) string {
	if name, isField := strings.CutPrefix(vm.PathStep(key), "."); isField {
		return text.Shorten(name, maxFormattedString)
	}
	return "[" + f.value(key, f.maxDepth) + "]"
}

// layOut puts entries in braces: on one line if they fit, and otherwise as many on each line as fit there.
func layOut(entries []string, depth int) string {
	outer := strings.Repeat(indentation, depth)
	inner := outer + indentation
	if line := "{ " + strings.Join(entries, ", ") + " }"; fitsOnLine(outer + line) {
		return line
	}
	var lines []string
	for _, entry := range entries {
		last := len(lines) - 1
		if last >= 0 && fitsOnLine(lines[last]+" "+entry+",") {
			lines[last] += " " + entry + ","
		} else {
			lines = append(lines, inner+entry+",")
		}
	}
	return "{\n" + strings.Join(lines, "\n") + "\n" + outer + "}"
}

func fitsOnLine(line string) bool {
	return !strings.Contains(line, "\n") && utf8.RuneCountInString(line) <= formatWidth
}

// quote is not strconv.Quote, whose escapes are not Lua's and change with the version of Unicode.
func quote(s string) string {
	var quoted strings.Builder
	for _, char := range []byte(text.Shorten(s, maxFormattedString)) {
		switch {
		case char == '"', char == '\\':
			quoted.Write([]byte{'\\', char})
		case char == '\n':
			quoted.WriteString(`\n`)
		case char < ' ', char == 0x7F:
			fmt.Fprintf(&quoted, `\%03d`, char)
		default:
			quoted.WriteByte(char)
		}
	}
	return `"` + quoted.String() + `"`
}

// typeName returns the class of a table or the kind of a host object, and a space. It is empty for a plain table.
func typeName(m *vm.VM, container lua.LValue) string {
	if kind := vm.KindOf(container); kind != nil {
		return kind.Name + " "
	}
	metatable, _ := table.Of(container.(*lua.LTable)).Metatable().(*lua.LTable)
	if class := className(m, metatable); class != "" {
		return class + " "
	}
	return ""
}
