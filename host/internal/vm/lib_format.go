package vm

import (
	"strings"

	"windfall/host/internal/vm/number"
)

// luaFormat is string.format. gopher-lua's version hands the template to Go's fmt.
func (m *VM) luaFormat() int {
	template := m.StringArg(1)
	out := stringBuilder{vm: m}
	argument := 2
	for {
		before, after, found := strings.Cut(template, "%")
		out.add(before)
		if !found {
			return m.Push(out.result())
		}
		if rest, isPercent := strings.CutPrefix(after, "%"); isPercent {
			out.add("%")
			template = rest
			continue
		}
		if argument > m.L.GetTop() {
			m.failArgument(argument, "no value")
		}
		var spec number.Spec
		spec, template = m.cutSpec(after)
		m.convert(&out, spec, argument)
		argument++
	}
}

// cutSpec reads what follows a %.
func (m *VM) cutSpec(template string) (spec number.Spec, rest string) {
	rest = strings.TrimLeft(template, "-+ #0")
	spec.Flags = template[:len(template)-len(rest)]
	if len(spec.Flags) > 5 {
		m.Fail("invalid format (repeated flags)")
	}
	cutNumber := func() (n int) {
		for digits := 1; rest != "" && '0' <= rest[0] && rest[0] <= '9'; digits++ {
			if digits > 2 {
				m.Fail("invalid format (width or precision too long)")
			}
			n = 10*n + int(rest[0]-'0')
			rest = rest[1:]
		}
		return n
	}
	spec.Width = cutNumber()
	rest, spec.HasPrecision = strings.CutPrefix(rest, ".")
	if spec.HasPrecision {
		spec.Precision = cutNumber()
	}
	if rest == "" {
		m.Fail("invalid option '%%' to 'format'")
	}
	spec.Verb = rest[0]
	return spec, rest[1:]
}

func (m *VM) convert(out *stringBuilder, spec number.Spec, argument int) {
	m.Spend(10)
	switch spec.Verb {
	case 'd', 'i', 'o', 'u', 'x', 'X':
		out.add(spec.Integer(m.numberArg(argument)))
	case 'e', 'E', 'f', 'g', 'G':
		out.add(spec.Float(m.numberArg(argument)))
	case 'c':
		character := []byte{byte(m.intArg(argument))}
		out.add(untilZero(spec.Pad(string(character))))
	case 'q':
		escapes := strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
		out.add(`"` + escapes.Replace(m.StringArg(argument)) + `"`)
	case 's':
		s := m.StringArg(argument)
		if spec.HasPrecision {
			s = s[:min(len(s), spec.Precision)]
		}
		if len(s) < 100 {
			// Lua gives only a short string to C, which ends it at a zero byte.
			s = untilZero(s)
		}
		out.add(spec.Pad(s))
	default:
		m.Fail("invalid option '%%%s' to 'format'", []byte{spec.Verb})
	}
}

// untilZero returns what C takes for the string.
func untilZero(s string) string {
	s, _, _ = strings.Cut(s, "\x00")
	return s
}
