package vm

import (
	"strings"

	"windfall/host/internal/vm/number"
)

// luaFormat is string.format. gopher-lua's hands the template to Go's fmt.
func (m *VM) luaFormat() int {
	template, out := m.StringArg(1), builder{vm: m}
	for argument := 2; ; {
		before, after, found := strings.Cut(template, "%")
		if out.add(before); !found {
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
	if spec.Flags = template[:len(template)-len(rest)]; len(spec.Flags) > 5 {
		m.Fail("invalid format (repeated flags)")
	}
	cutNumber := func() (n int) {
		for digits := 1; rest != "" && '0' <= rest[0] && rest[0] <= '9'; digits++ {
			if digits > 2 {
				m.Fail("invalid format (width or precision too long)")
			}
			n, rest = 10*n+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	spec.Width = cutNumber()
	if rest, spec.HasPrecision = strings.CutPrefix(rest, "."); spec.HasPrecision {
		spec.Precision = cutNumber()
	}
	if rest == "" {
		m.Fail("invalid option '%%' to 'format'")
	}
	spec.Verb = rest[0]
	return spec, rest[1:]
}

func (m *VM) convert(out *builder, spec number.Spec, argument int) {
	m.Spend(10)
	switch spec.Verb {
	case 'd', 'i', 'o', 'u', 'x', 'X':
		out.add(spec.Integer(m.numberArg(argument)))
	case 'e', 'E', 'f', 'g', 'G':
		out.add(spec.Float(m.numberArg(argument)))
	case 'c':
		out.add(untilZero(spec.Pad(string([]byte{byte(m.intArg(argument))}))))
	case 'q':
		escapes := strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
		out.add(`"` + escapes.Replace(m.StringArg(argument)) + `"`)
	case 's':
		s := m.StringArg(argument)
		if spec.HasPrecision {
			s = s[:min(len(s), spec.Precision)]
		}
		if len(s) < 100 { // Lua copies a longer one itself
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
