package rules

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/savestate"
)

// stack is a toy kind of host object. With defineStacks, it is all that a new kind needs.
type stack struct{ values []byte }

func (s *stack) Len() int { return len(s.values) }

func (s *stack) AppendTo(out []byte) []byte {
	return append(append(out, byte(s.Len())), s.values...)
}

func (s *stack) Entries(*vm.VM) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, value := range s.values {
			if !yield(lua.LNumber(i+1), lua.LNumber(value)) {
				return
			}
		}
	}
}

func (s *stack) Part(_ *vm.VM, keys []lua.LValue) lua.LValue {
	if position, isThere := wholeWithin(keys[0], 1, s.Len()); isThere && len(keys) == 1 {
		return lua.LNumber(s.values[position-1])
	}
	return lua.LNil
}

func (s *stack) Export(convert func(lua.LValue) any) any {
	values := []any{}
	for _, value := range s.values {
		values = append(values, convert(lua.LNumber(value)))
	}
	return values
}

func (s *stack) ExportSize() int { return s.Len() }

func (s *stack) FirstDifference(other vm.Object) (keys []lua.LValue, value lua.LValue, differs bool) {
	for i, value := range s.values {
		if value != other.(*stack).values[i] {
			return []lua.LValue{lua.LNumber(i + 1)}, lua.LNumber(value), true
		}
	}
	return nil, nil, false
}

func restoreStack(saved []byte, maxEntries int) (vm.Object, []byte) {
	if len(saved) == 0 || int(saved[0]) > min(maxEntries, len(saved)-1) {
		return nil, nil
	}
	end := 1 + int(saved[0])
	return &stack{slices.Clone(saved[1:end])}, saved[end:]
}

func defineStacks(m *vm.VM) {
	push := func() int {
		s := vm.ObjectOf(m.L.Get(1)).(*stack)
		s.values = append(s.values, byte(m.L.CheckInt(2)))
		return m.Push(m.L.Get(1))
	}
	kind := m.RegisterKind(vm.ObjectKind{
		ID:          100,
		Name:        "stack",
		Plural:      "stacks",
		EntriesName: "values",
		MaxObjects:  3,
		MaxEntries:  5,
		Restore:     restoreStack,
		Methods:     vm.Functions{"push": push},
		ReadAdvice:  func(index string) string { return "value " + index + " is hidden" },
		WriteAdvice: "use push",
	})
	m.Define(m.L.G.Global, vm.Functions{"stack": func() int { return m.Push(m.NewObject(kind, &stack{})) }})
}

// withStacks returns a game that has stacks as well as swarms, and whose init() has run body.
func withStacks(t *testing.T, body string) (*Game, error) {
	t.Helper()
	r := &Rules{program: vm.Compile(testkit.Main("function init() " + body + " end"))}
	g, err := r.load(nil)
	testkit.Must(t, err)
	defineStacks(g.vm)
	return g, g.init()
}

func savedWithStacks(t *testing.T, body string) (*Game, Checkpoint) {
	t.Helper()
	g, err := withStacks(t, body)
	testkit.Must(t, err)
	saved, err := g.Save()
	testkit.Must(t, err)
	return g, saved
}

func exportedJSON(t testkit.Fataler, g *Game) string {
	t.Helper()
	encoded, err := json.Marshal(g.ExportState())
	testkit.Must(t, err)
	return string(encoded)
}

const stacksAndASwarm = `state.a, state.b, state.s = stack():push(7):push(8), stack(), game.swarm() state.same = state.a `

func TestASecondKindOfObjectIsSavedBesideSwarms(t *testing.T) {
	original, saved := savedWithStacks(t, stacksAndASwarm)
	restored, _ := savedWithStacks(t, "")
	testkit.Must(t, restored.restoreInPlace(saved))
	again, err := restored.Save()
	testkit.Must(t, err)
	if !again.State.Equal(saved.State) || exportedJSON(t, restored) != exportedJSON(t, original) {
		t.Errorf("it was restored as %s", exportedJSON(t, restored))
	}
	state := restored.stateTable()
	if state.RawGetString("same") != state.RawGetString("a") || swarmOf(state.RawGetString("s")) == nil {
		t.Error("the objects lost their identity or their kind")
	}
	testkit.WantError(t, start(t, "", nil).restoreInPlace(saved), "damaged")
	for length := range saved.State.Bytes {
		testkit.WantError(t, restored.restoreInPlace(Checkpoint{State: savestate.State{Bytes: saved.State.Bytes[:length]}}), "damaged")
	}
}

func TestASecondKindOfObjectCanBeInspected(t *testing.T) {
	g, _ := savedWithStacks(t, stacksAndASwarm)
	if got := exportedJSON(t, g); !strings.HasPrefix(got, `{"a":[7,8],"b":[],"s":{"angle":[]`) {
		t.Errorf("it is exported as %s", got)
	}
	var rows []string
	for _, row := range g.Outline(map[string]bool{"state.a": true}) {
		rows = append(rows, row.Key+"="+row.Value)
	}
	if got := strings.Join(rows, " "); got != "a=stack {2} [1]=7 [2]=8 b=stack {0} s=swarm {0} same=stack {2}" {
		t.Errorf("it is outlined as %s", got)
	}
}

func TestObjectsDifferByEntryLengthOrKind(t *testing.T) {
	for _, c := range []struct{ ours, theirs, want string }{
		{"stack():push(1)", "stack():push(1)", ""},
		{"stack():push(1):push(2)", "stack():push(1):push(3)", "state.it[2]"},
		{"stack():push(1)", "stack()", "state.it"},
		{"stack()", "game.swarm()", "state.it"},
	} {
		ours, _ := savedWithStacks(t, "state.it = "+c.ours)
		theirs, _ := savedWithStacks(t, "state.it = "+c.theirs)
		got := ""
		for _, d := range ours.Differences(theirs) {
			if d.Variable.Name == StateName {
				got += d.Path
			}
		}
		if got != c.want {
			t.Errorf("%s and %s differ in %q, want %q", c.ours, c.theirs, got, c.want)
		}
	}
}

func TestANewFieldPointsAtTheRunsObjectOnlyIfItIsOfTheSameKind(t *testing.T) {
	_, before := savedWithStacks(t, "state.a, state.b = stack(), game.swarm()")
	_, after := savedWithStacks(t, "state.a, state.b = stack(), stack():push(2) state.new = { state.a, state.b }")
	live, _ := savedWithStacks(t, "state.a, state.b = stack():push(1), game.swarm()")
	testkit.Must(t, savestate.AddNewFields(live.vm, live.stateTable(), before.State, after.State))
	if got := exportedJSON(t, live); !strings.HasSuffix(got, `"new":[[1],[2]]}`) {
		t.Errorf("got %s", got)
	}
}

func TestMessagesUseTheWordsOfEachKind(t *testing.T) {
	for body, want := range map[string]string{
		`error(#stack():push(1) .. tostring(stack()))`:           "1stack: hidden",
		`error(getmetatable(stack()), 0)`:                        "main.lua:1: stack",
		`game.finish(stack())`:                                   "but got a stack",
		`stack():psuh(1)`:                                        `a stack has no method "psuh"; did you mean "push"?`,
		`print(stack()[3])`:                                      "a stack is no list; value 3 is hidden",
		`stack().x = 1`:                                          "a stack has no fields of its own; use push",
		`game.swarm().add(stack(), {})`:                          "call add with a colon",
		`for i = 1, 4 do state[i] = stack() end`:                 "past its limit of 3 stacks",
		`for i = 1, 3 do state[i] = stack():push(1):push(2) end`: "past its limit of 5 values in stacks",
	} {
		g, err := withStacks(t, body)
		if err == nil {
			_, err = g.Save()
		}
		testkit.WantError(t, err, want)
	}
}

// FuzzRestoreSwarms restores any bytes. What it accepts must be a state that can be used and saved.
func FuzzRestoreSwarms(f *testing.F) {
	g, first, err := Start(vm.Compile(testkit.Main(twoBodies)), Setup{}, nil)
	testkit.Must(f, err)
	f.Add(first.State.Bytes)
	f.Fuzz(func(t *testing.T, saved []byte) {
		restored, err := g.Rules().Restore(Checkpoint{State: savestate.State{Bytes: saved}})
		if err != nil {
			return
		}
		exportedJSON(t, restored)
		once, err := restored.Save()
		testkit.Must(t, err)
		testkit.Must(t, restored.restoreInPlace(once))
		twice, err := restored.Save()
		testkit.Must(t, err)
		if !once.State.Equal(twice.State) {
			t.Fatal("the state changes each time it is restored")
		}
	})
}
