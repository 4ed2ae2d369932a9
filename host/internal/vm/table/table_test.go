package table

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"pgregory.net/rapid"

	"windfall/host/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

func TestTableHasTheLayoutOfGopherLuas(t *testing.T) {
	layout := func(of reflect.Type) (fields []string) {
		for field := range of.Fields() {
			fields = append(fields, fmt.Sprint(strings.ToLower(field.Name), field.Type, field.Offset))
		}
		return fields
	}
	if ours, theirs := layout(reflect.TypeFor[Table]()), layout(reflect.TypeFor[lua.LTable]()); !slices.Equal(ours, theirs) {
		t.Fatalf("Table is %v, but LTable is %v", ours, theirs)
	}
}

func keysOf(s *Store, t *Table) (keys []lua.LValue) {
	for key, _, _ := s.Next(t, lua.LNil); key != lua.LNil; key, _, _ = s.Next(t, key) {
		keys = append(keys, key)
	}
	return keys
}

func TestATableHoldsWhatAMapWould(t *testing.T) {
	keys := []lua.LValue{lua.LTrue, lua.LFalse, lua.LNumber(0), lua.LNumber(-1), lua.LNumber(2.5), lua.LNumber(1e30)}
	for i := range 30 {
		keys = append(keys, lua.LNumber(i+1), lua.LString(strconv.Itoa(i)), &lua.LTable{})
	}
	rapid.Check(t, func(t *rapid.T) {
		s := NewStore(&lua.LFunction{})
		table := s.New(nil, 0)
		model := map[lua.LValue]lua.LValue{}
		for i := range 400 {
			key := rapid.SampledFrom(keys).Draw(t, "key")
			value := lua.LValue(lua.LNumber(i))
			if rapid.IntRange(0, 2).Draw(t, "deletes") == 0 {
				value = lua.LNil
			}
			if name, ok := key.(lua.LString); ok && rapid.Bool().Draw(t, "by gopher-lua") {
				table.Lua().RawSetString(string(name), value)
			} else {
				s.Set(table, key, value)
			}
			put(model, key, value)
			if n := table.Len(); table.Get(key) != value || n > 0 && table.At(n) == lua.LNil || table.At(n+1) != lua.LNil {
				t.Fatalf("[%v] is %v and not %v, or %d is no border", key, table.Get(key), value, n)
			}
			if rapid.IntRange(0, 20).Draw(t, "looks") > 0 {
				continue
			}
			s.ForgetDeletedKeys()
			var all []lua.LValue
			for key, value := range table.All() {
				all = append(all, key)
				if model[key] != value {
					t.Fatalf("[%v] is %v, want %v", key, value, model[key])
				}
			}
			if visited := keysOf(s, table); len(all) != len(model) || !slices.Equal(visited, all) {
				t.Fatalf("next gives %v and All %v, of %d keys", visited, all, len(model))
			}
		}
	})
}

// The time of pairs follows the slots that it must look at.
func TestDeletedKeysLeaveFewSlotsBehind(t *testing.T) {
	for kind, keyOf := range map[string]func(id int) lua.LValue{
		"numbers": func(id int) lua.LValue { return lua.LNumber(id + 1) },
		"strings": func(id int) lua.LValue { return lua.LString(strconv.Itoa(id)) },
		"tables":  func(int) lua.LValue { return &lua.LTable{} },
	} {
		const live = 200
		s := NewStore(&lua.LFunction{})
		table := s.New(nil, 0)
		ring := make([]lua.LValue, live)
		s.Set(table, keyOf(0), lua.LTrue) // This key stays.
		for id := 1; id < 50_000; id++ {
			if old := ring[id%live]; old != nil {
				s.Set(table, old, lua.LNil)
			}
			ring[id%live] = keyOf(id)
			s.Set(table, ring[id%live], lua.LTrue)
			s.ForgetDeletedKeys()
			if id%1000 != 0 {
				continue
			}
			visited := len(keysOf(s, table))
			if slots := len(table.array) + len(table.index().entries); visited != live+1 || slots > 8*live {
				t.Fatalf("%s: after %d keys, pairs looks at %d slots for %d entries", kind, id, slots, visited)
			}
		}
	}
}

func TestAKeyThatIsATableKeepsItsPlaceOnlyUntilItIsForgotten(t *testing.T) {
	s := NewStore(&lua.LFunction{})
	table := s.New(nil, 0)
	a := lua.LValue(&lua.LTable{})
	b := lua.LValue(&lua.LTable{})
	for _, step := range []struct {
		forget bool
		want   []lua.LValue
	}{{false, []lua.LValue{a, b}}, {true, []lua.LValue{b, a}}} {
		s.Set(table, a, lua.LTrue)
		s.Set(table, b, lua.LTrue)
		s.Set(table, a, lua.LNil)
		if step.forget {
			s.ForgetDeletedKeys()
		}
		if _, _, known := s.Next(table, a); known == step.forget {
			t.Errorf("forgotten: %t, and next knows the deleted key: %t", step.forget, known)
		}
		s.Set(table, a, lua.LTrue)
		if !slices.Equal(keysOf(s, table), step.want) {
			t.Errorf("forgotten: %t, and the order is wrong", step.forget)
		}
	}
}

func TestASorterGivesTheOrderOfPairs(t *testing.T) {
	var sorter Sorter
	store := NewStore(nil)
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		table := store.New(nil, 0)
		for range random.IntN(6) {
			store.Set(table, lua.LString("abcdefgh"[random.IntN(8):][:1]), lua.LNumber(random.IntN(100)))
		}
		if got, want := sorter.Fields(table, nil), table.AppendFields(nil); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
