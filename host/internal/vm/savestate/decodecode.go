package savestate

import (
	"encoding/binary"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// This file reads what encodecode.go writes. The bytes may be a stranger's, so a function only ever
// comes from the VM's own catalog and files, or from compiling a text as loadstring does.

// codeReader is the part of a reader that only a state with code has.
type codeReader struct {
	linker   *closure.Linker
	compiler *compile.Compiler
	closures []*lua.LFunction
	texts    []*compile.Chunk
	// held are the loaded tables whose changes, and those of their members, are all in changed.
	held    []*closure.Item
	changed []changedTable
	// loss is that of the first thing that could not be linked.
	loss *script.Fault
	// lostChanges is set if a table has changes, and an edit has left it open which table that is now.
	lostChanges *script.Fault
}

type changedTable struct {
	item    *closure.Item
	changes closure.Changes
}

// lateModules reads the part of the header that a state with code has. It returns the files that the VM has yet to load.
func (r *reader) lateModules() (missing []*script.File) {
	for range r.count(len(r.rest)) {
		key := r.bytes(r.count(len(r.rest)))
		if file := r.vm.Program().FileWithKey(string(key)); file != nil && file.IsModule() && r.vm.LoadedModule(file) == nil {
			missing = append(missing, file)
		}
	}
	return missing
}

func (r *reader) id() closure.ID {
	if id := r.bytes(8); id != nil {
		return closure.ID(binary.LittleEndian.Uint64(id))
	}
	return 0
}

// item returns nil for damage, which includes a kind that is not allowed here.
func (r *reader) item(first, last closure.Kind) (*closure.Item, closure.ID) {
	mark, id := r.byte(), r.id()
	kind := closure.Kind(mark &^ asleepBit)
	if r.damaged || r.code == nil || kind < first || kind > last {
		r.fail()
		return nil, 0
	}
	item := r.code.linker.Item(kind, id, mark&asleepBit != 0)
	r.noteLoss(item)
	if r.code.linker.StandIns() > maxFunctions {
		r.fail()
	}
	return item, id
}

// noteLoss takes nil for a value that is not listed.
func (r *reader) noteLoss(item *closure.Item) {
	if item != nil && r.code.loss == nil {
		r.code.loss = item.Loss
	}
}

func (r *reader) loaded() lua.LValue {
	if item, _ := r.item(closure.TableKind, closure.FunctionKind); item != nil {
		return item.Value.(lua.LValue)
	}
	return lua.LNil
}

func (r *reader) heldTable() lua.LValue {
	item, _ := r.item(closure.TableKind, closure.TableKind)
	if item == nil {
		return lua.LNil
	}
	r.code.held = append(r.code.held, item)
	return item.Value.(lua.LValue)
}

func (r *reader) closure() lua.LValue {
	if r.code == nil {
		r.fail()
		return lua.LNil
	}
	if number := r.count(len(r.code.closures)); number < len(r.code.closures) {
		return r.code.closures[number]
	}
	saved := closure.Closure{Code: r.source()}
	saved.Environment, _ = r.tableOrNil().(*lua.LTable)
	for i := range r.count(math.MaxUint8) {
		variable := closure.Variable{Name: r.text(), Cell: r.cell()}
		if i > 0 && variable.Name <= saved.Variables[i-1].Name {
			r.fail()
		}
		saved.Variables = append(saved.Variables, variable)
	}
	if r.damaged {
		return lua.LNil
	}
	value := r.code.linker.Closure(saved)
	r.noteLoss(r.vm.Catalog().Find(value))
	r.code.closures = append(r.code.closures, value)
	r.size.addClosure(value)
	if r.size.exceededLimit() != nil {
		r.fail()
	}
	return value
}

func (r *reader) source() closure.Code {
	number := r.count(min(len(r.code.texts)+1, maxTexts))
	if number == 0 {
		return closure.Code{File: r.text(), ID: r.id()}
	}
	if number > len(r.code.texts) {
		name, source := r.text(), r.text()
		chunk, err := r.code.compiler.Compile(name, source)
		if err != nil || len(name) > vm.MaxChunkName {
			r.fail()
			return closure.Code{}
		}
		r.code.texts = append(r.code.texts, chunk)
	}
	functions := r.code.texts[number-1].Functions
	return closure.Code{Generated: functions[r.count(len(functions)-1)]}
}

func (r *reader) text() string { return r.string(r.byte()).String() }

// cell returns nil for damage.
func (r *reader) cell() *lua.Upvalue {
	switch r.byte() {
	case tagLoaded:
		if item, _ := r.item(closure.VariableKind, closure.VariableKind); item != nil {
			return item.Value.(*lua.Upvalue)
		}
	case tagCell:
		number := r.count(len(r.records))
		if number == len(r.records) {
			r.records = append(r.records, closure.NewCell())
			r.size.functions++
		}
		if cell, isCell := r.records[number].(*lua.Upvalue); isCell {
			return cell
		}
	}
	r.fail()
	return nil
}

// changes reads those of one loaded table. They are made only once the whole state has been read.
func (r *reader) changes() {
	if r.code == nil {
		r.fail()
		return
	}
	item, id := r.item(closure.TableKind, closure.TableKind)
	r.records = append(r.records, item)
	var changes closure.Changes
	if r.flag() {
		changes.Metatable = r.tableOrNil()
	}
	changes.ReplacesUnnamed = r.flag()
	r.size.values++
	list, fieldCount := r.list()
	changes.List = list
	for range fieldCount {
		if field := r.field(); field.Key.Type() == lua.LTString {
			changes.Named = append(changes.Named, field)
		} else {
			changes.Others = append(changes.Others, field)
		}
	}
	endsInHole := len(list) > 0 && list[len(list)-1] == lua.LNil
	if r.damaged || endsInHole || !changes.ReplacesUnnamed && len(list)+len(changes.Others) > 0 {
		r.fail()
		return
	}
	r.code.changed = append(r.code.changed, changedTable{item, changes})
	if item.Loss != nil && r.code.linker.IsUncertain(id) {
		r.code.lostChanges = item.Loss
	}
}

func (r *reader) flag() bool {
	tag := r.byte()
	if tag != tagFalse && tag != tagTrue {
		r.fail()
	}
	return tag == tagTrue
}

// applyChanges first undoes any that the VM has made itself.
func (c *codeReader) applyChanges(m *vm.VM) {
	m.Catalog().Revert(m.Tables, c.held)
	for _, changed := range c.changed {
		changed.item.Apply(m.Tables, changed.changes)
	}
}
