package vm

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/swarm"
	"windfall/host/internal/testkit"
)

// FuzzLoader compiles and runs any bytes. Whatever goes wrong must be the script's fault.
func FuzzLoader(f *testing.F) {
	for _, pattern := range []string{"testdata/agree/*.lua", "testdata/cures/*.lua", "testdata/libraries/lib/*.lua"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			f.Add([]byte(read(f, path)))
		}
	}
	f.Add([]byte("\xFF\xFEx\x00=\x00"))
	f.Add([]byte("if a != b then x += 1 --[==["))
	f.Fuzz(func(t *testing.T, source []byte) {
		m := New(Compile(map[string][]byte{"main.lua": source}), 1, func(string) {})
		m.budget.timeLimit = 20 * time.Millisecond
		err := m.Protect(func() error {
			m.Require("main")
			return nil
		})
		if err == nil {
			return
		}
		fault, ok := errors.AsType[*Fault](err)
		for _, panicked := range []string{"internal error", "runtime error", "has a function that is too large"} {
			if !ok || strings.Contains(fault.Message, panicked) && !bytes.Contains(source, []byte(panicked)) {
				t.Fatal(err)
			}
		}
	})
}

// FuzzDecode restores any bytes. What it accepts must be a state that can be used and saved.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(withState(f, everyKindOfValue).encode(f)))
	f.Add([]byte(withState(f, "state = setmetatable({ 1, [7] = { [state] = 1 }, [Vec] = 'a', a = 'a' }, Vec)").encode(f)))
	crowded, bodies := withState(f, ""), &swarm.Swarm{}
	bodies.Add(swarm.Plain())
	bodies.Add(swarm.Body{swarm.X: 1})
	crowded.state().RawSetString("bodies", crowded.NewSwarm(bodies))
	f.Add([]byte(crowded.encode(f)))
	f.Fuzz(func(t *testing.T, saved []byte) {
		w := withState(t, "function use() for k, v in pairs(state) do assert(state[k] ~= nil) state[k] = v end return #state end")
		if w.Decode(saved, w.state()) != nil {
			return
		}
		w.call(t, "use")
		w.json(t)
		again := w.encode(t)
		testkit.Must(t, w.Decode(again, w.state()))
		if !bytes.Equal(w.encode(t), again) {
			t.Fatal("the state changes each time it is restored")
		}
	})
}
