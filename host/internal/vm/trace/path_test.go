package trace

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

func TestAPathIsWrittenAsLuaThatLeadsToItsValue(t *testing.T) {
	keys := Path{
		lua.LString("name"), lua.LString("end"), lua.LString("a \"b\"\\\n\x1b1"), lua.LString("é\xff"), lua.LString(strings.Repeat("long ", 20)),
		lua.LString(""), lua.LNumber(3), lua.LNumber(-0.1), lua.LNumber(1.0 / 3), lua.LNumber(1<<53 - 1), lua.LTrue, lua.LFalse,
	}
	for _, key := range keys {
		path := Path{lua.LString("t"), key}
		read, err := ParsePath(path.String())
		if err != nil || !read.Equal(path) || strings.ContainsAny(path.String(), "\n\x1b") {
			t.Errorf("%q is read back as %q, %v", path, read, err)
		}
		m := vmtest.WithState(t, "state.t = {} "+path.String()+" = 'here'")
		if got := path.ValueIn(m.VM); got != lua.LString("here") {
			t.Errorf("%v leads to %v", path, got)
		}
	}
}

func TestWhatIsNoPathIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"": "is no path", "state.": "is no path", "state.a + 1": "is no path", "state.a, state.b": "is no path", "#state.a": "is no path",
		"state[f()]": "is no path", "state[nil]": "is no path", "state.a end": "is no path", "(nil).a": "is no path",
		"lives": "as in state.lives", "basket.x": "as in state.basket.x",
		"state" + strings.Repeat(".a", maxPathLength): "at most 2000 bytes",
	} {
		_, err := ParsePath(source)
		testkit.WantError(t, err, want)
	}
}
