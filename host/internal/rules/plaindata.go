package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/savedata"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// This file turns plain data from Lua into JSON's types, and back, with nothing lost.

// plainReader reads a value that a script wants saved.
type plainReader struct {
	// path leads to the value that is being read, and enclosing has the tables on the way.
	path      []lua.LValue
	enclosing []*lua.LTable
	// leastBytes is no more than the JSON will take. It stops a huge value before that is built.
	leastBytes int
}

var errTooMuchData = fmt.Errorf("takes the saved data past its limit of %d MiB", savedata.MaxBytes>>20)

// read leaves the path at what is wrong. Its error reads as the rest of a sentence about that.
func (r *plainReader) read(value lua.LValue) (any, error) {
	text, _ := value.(lua.LString)
	r.leastBytes += 1 + len(text)
	if r.leastBytes > savedata.MaxBytes {
		r.path = r.path[:1]
		return nil, errTooMuchData
	}
	if t, isTable := value.(*lua.LTable); isTable {
		return r.table(t)
	}
	if value == lua.LNil {
		return nil, nil
	}
	scalar, isPlain := scalarOf(value)
	if !isPlain {
		return nil, fmt.Errorf("is %s, and only finite numbers, strings, booleans and tables of those can be saved", describe(value))
	}
	if s, isString := scalar.(string); isString {
		return savedata.Text(s), nil
	}
	return scalar, nil
}

func scalarOf(value lua.LValue) (scalar any, isPlain bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LBool:
		return bool(value), true
	case lua.LNumber:
		return float64(value), math.Abs(float64(value)) <= math.MaxFloat64
	}
	return nil, false
}

func (r *plainReader) table(luaTable *lua.LTable) (any, error) {
	t := table.Of(luaTable)
	switch {
	case slices.Contains(r.enclosing, luaTable):
		return nil, errors.New("is a table that holds itself, and a cycle cannot be saved")
	case t.Metatable() != lua.LNil:
		return nil, errors.New("has a metatable, which cannot be saved; copy its fields into a plain table")
	case len(r.enclosing) == savedata.MaxDepth:
		return nil, fmt.Errorf("lies more than %d tables deep", savedata.MaxDepth)
	}
	r.enclosing = append(r.enclosing, luaTable)
	defer func() { r.enclosing = r.enclosing[:len(r.enclosing)-1] }()

	var list []any
	for i, value := range t.List() {
		entry, err := r.readAt(lua.LNumber(i+1), value)
		if err != nil {
			return nil, err
		}
		list = append(list, entry)
	}
	if list != nil && t.FieldCount() == 0 {
		return list, nil
	}
	members, err := r.fields(t)
	if err == nil && list != nil {
		members[savedata.ListName] = list
	}
	return members, err
}

func (r *plainReader) fields(t *table.Table) (map[string]any, error) {
	members := map[string]any{}
	for _, field := range t.AppendFields(nil) {
		key, isPlain := scalarOf(field.Key)
		if !isPlain {
			return nil, fmt.Errorf("has %s as a key, which cannot be saved", vm.Describe(field.Key))
		}
		name := savedata.NameOf(key)
		r.leastBytes += len(name)
		member, err := r.readAt(field.Key, field.Value)
		if err != nil {
			return nil, err
		}
		members[name] = member
	}
	return members, nil
}

func (r *plainReader) readAt(key, value lua.LValue) (any, error) {
	r.path = append(r.path, key)
	decoded, err := r.read(value)
	if err == nil {
		r.path = r.path[:len(r.path)-1]
	}
	return decoded, err
}

// template is a value from which any VM can make copies quickly. It never changes.
type template struct {
	// scalar is nil for a table.
	scalar lua.LValue
	list   []template
	fields []templateField
}

type templateField struct {
	key   lua.LValue
	value template
}

func templateOf(decoded any) template {
	if s, isText := savedata.TextOf(decoded); isText {
		return template{scalar: lua.LString(s)}
	}
	switch decoded := decoded.(type) {
	case float64:
		return template{scalar: lua.LNumber(decoded)}
	case bool:
		return template{scalar: lua.LBool(decoded)}
	case []any:
		return template{list: templatesOf(decoded)}
	case map[string]any:
		return templateOfObject(decoded)
	}
	return template{scalar: lua.LNil}
}

func templatesOf(list []any) (templates []template) {
	// A list that was written by hand may end in nulls.
	for len(list) > 0 && list[len(list)-1] == nil {
		list = list[:len(list)-1]
	}
	for _, entry := range list {
		templates = append(templates, templateOf(entry))
	}
	return templates
}

func templateOfObject(members map[string]any) (t template) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if list, isList := members[name].([]any); isList && name == savedata.ListName {
			t.list = templatesOf(list)
			continue
		}
		key := templateOf(savedata.KeyOf(name)).scalar
		t.fields = append(t.fields, templateField{key, templateOf(members[name])})
	}
	return t
}

// workPerCopiedValue is in instructions.
const workPerCopiedValue = 4

// copyInto makes the value in a VM. Use it inside Protect.
func (t template) copyInto(m *vm.VM) lua.LValue {
	if t.scalar != nil {
		return t.scalar
	}
	m.Spend(workPerCopiedValue * (1 + len(t.list) + len(t.fields)))
	list := make([]lua.LValue, len(t.list))
	for i, entry := range t.list {
		list[i] = entry.copyInto(m)
	}
	copied := m.Tables.New(list, len(t.fields))
	for _, field := range t.fields {
		m.Tables.Set(copied, field.key, field.value.copyInto(m))
	}
	return copied.Lua()
}
