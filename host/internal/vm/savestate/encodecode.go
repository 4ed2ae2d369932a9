package savestate

import (
	"encoding/binary"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// This file writes functions, and references to what the scripts made while they loaded.

// codeWriter is the part of a writer that only a state with such things needs.
type codeWriter struct {
	closureNumbers map[*lua.LFunction]int
	cellNumbers    map[*lua.Upvalue]int
	textNumbers    map[generatedText]int
	// compiler compiles nothing. It tells whether a reader's budget will do for all the texts.
	compiler    compile.Compiler
	lateModules []string

	// held are the loaded tables that are still to be looked at for changes.
	held   []heldTable
	isHeld map[*closure.Item]bool
	// compared counts the entries that were looked at.
	compared int
	// copied is worked out on demand by isCopied.
	copied map[*lua.LTable]bool
}

// generatedText is what a script gave to loadstring.
type generatedText struct{ name, source string }

// heldTable is a loaded table, and the way to it or to the one that it is a member of.
type heldTable struct {
	item *closure.Item
	way  way
}

// withCode marks the state as one that has code.
func (w *writer) withCode() *codeWriter {
	if w.code == nil {
		w.code = &codeWriter{
			closureNumbers: map[*lua.LFunction]int{},
			cellNumbers:    map[*lua.Upvalue]int{},
			textNumbers:    map[generatedText]int{},
			isHeld:         map[*closure.Item]bool{},
		}
	}
	return w.code
}

// staysLoaded reports whether a table that the scripts made while loading is saved as a reference, and not as a copy.
func (w *writer) staysLoaded(t *lua.LTable, item *closure.Item, as role) bool {
	if as == asMetatable || !w.catalog.IsPlain(item) {
		return true
	}
	current := &w.queue[w.current]
	isBehindCode := current.isBehindCode || as == asUpvalue
	// A library marks its objects with a key that only it knows, and that must stay the same table.
	isPrivateKey := as == asKey && current.table != nil && w.ownerHoldsCode(current.table)
	return (isBehindCode || isPrivateKey) && !w.isCopied(t)
}

// ownerHoldsCode remembers its last answer, since a table may have many keys that ask.
func (w *writer) ownerHoldsCode(owner *lua.LTable) bool {
	if w.lastOwner != owner {
		w.lastOwner, w.lastOwnerHoldsCode = owner, w.catalog.HoldsCode(owner)
	}
	return w.lastOwnerHoldsCode
}

// isCopied reports whether the root leads to a loaded table of mere data through nothing but copies.
// A closure that shares such a table with the state must get the same copy.
func (w *writer) isCopied(t *lua.LTable) bool {
	code := w.withCode()
	if code.copied != nil {
		return code.copied[t]
	}
	code.copied = map[*lua.LTable]bool{}
	var queue []*lua.LTable
	visit := func(value lua.LValue, isPrivateKey func() bool) {
		inner, isTable := value.(*lua.LTable)
		if !isTable || code.copied[inner] || w.vm.TableName(inner) != "" {
			return
		}
		if item := w.catalog.Find(inner); item == nil || w.catalog.IsPlain(item) && !isPrivateKey() {
			code.copied[inner] = true
			queue = append(queue, inner)
		}
	}
	never := func() bool { return false }
	for visit(w.queue[0].table, never); len(queue) > 0; queue = queue[1:] {
		owner := queue[0]
		for key, value := range table.Of(owner).Unordered {
			visit(key, func() bool { return w.ownerHoldsCode(owner) })
			visit(value, never)
		}
	}
	return code.copied[t]
}

// loadedTable writes a reference. A table that another holds is looked at for changes later.
func (w *writer) loadedTable(item *closure.Item, key lua.LValue, as role) *unsavable {
	if as == asMetatable || as == asUpvalue {
		return w.loaded(tagLoaded, item, key)
	}
	w.hold(item, way{parent: w.current, key: key})
	return w.loaded(tagHeld, item, key)
}

func (w *writer) hold(item *closure.Item, way way) {
	if code := w.withCode(); !code.isHeld[item] {
		code.isHeld[item] = true
		code.held = append(code.held, heldTable{item, way})
	}
}

func (w *writer) loaded(tag byte, item *closure.Item, key lua.LValue) *unsavable {
	if item.Loss != nil {
		return &unsavable{key: key, loss: item.Loss}
	}
	w.tag(tag)
	w.item(item)
	return nil
}

func (w *writer) item(item *closure.Item) {
	w.needModule(item.LateModule)
	kind := byte(closure.KindOf(item))
	if item.IsAsleep {
		kind |= asleepBit
	}
	w.out = binary.LittleEndian.AppendUint64(append(w.out, kind), uint64(w.catalog.IDOf(item)))
}

// needModule takes nil for no module.
func (w *writer) needModule(file *script.File) {
	if code := w.withCode(); file != nil && !slices.Contains(code.lateModules, file.Key()) {
		code.lateModules = append(code.lateModules, file.Key())
	}
}

func (w *writer) function(value *lua.LFunction, key lua.LValue) *unsavable {
	if w.catalog == nil {
		return &unsavable{key: key, value: value, why: "is a function, which cannot be saved; store a name and look it up"}
	}
	if item := w.catalog.Find(value); item != nil {
		return w.loaded(tagLoaded, item, key)
	}
	code := w.withCode()
	w.tag(tagClosure)
	if number, seen := code.closureNumbers[value]; seen {
		w.count(number)
		return nil
	}
	described, canBeSaved := w.catalog.Describe(value)
	if !canBeSaved {
		return &unsavable{key: key, why: "is a function from string.gmatch, which cannot be saved; collect the matches in a list"}
	}
	w.count(len(code.closureNumbers))
	code.closureNumbers[value] = len(code.closureNumbers)
	w.size.addClosure(value)
	w.needModule(described.LateModule)
	if bad := w.source(described.Code, key); bad != nil {
		return bad
	}
	if described.Environment == nil {
		w.tag(tagNil)
	} else if bad := w.tableReference(described.Environment, key, asUpvalue); bad != nil {
		return bad
	}
	w.count(len(described.Variables))
	for _, variable := range described.Variables {
		w.string(lua.LString(variable.Name))
		if bad := w.variable(variable, key); bad != nil {
			return bad
		}
	}
	return nil
}

func (w *writer) source(code closure.Code, key lua.LValue) *unsavable {
	if code.Generated == nil {
		w.count(0)
		w.string(lua.LString(code.File))
		w.out = binary.LittleEndian.AppendUint64(w.out, uint64(code.ID))
		return nil
	}
	chunk := code.Generated.Chunk
	text := generatedText{chunk.Name, chunk.Source}
	number, seen := w.code.textNumbers[text]
	if !seen {
		number = len(w.code.textNumbers) + 1
		w.code.textNumbers[text] = number
		if number > maxTexts || !w.code.compiler.Reuse(chunk) {
			return &unsavable{key: key, why: "takes the state past its limit of " + textLimit + "; does it grow without end?"}
		}
	}
	w.count(number)
	if !seen {
		w.string(lua.LString(text.name))
		w.string(lua.LString(text.source))
	}
	w.count(code.Generated.Number)
	return nil
}

// variable writes an upvalue of the closure at key.
func (w *writer) variable(variable closure.Variable, key lua.LValue) *unsavable {
	if item := w.catalog.Find(variable.Cell); item != nil {
		return w.loaded(tagLoaded, item, key)
	}
	number, seen := w.code.cellNumbers[variable.Cell]
	if !seen {
		number = len(w.queue)
		w.code.cellNumbers[variable.Cell] = number
		w.size.functions++
		w.queue = append(w.queue, record{cell: variable.Cell, way: way{w.current, key, variable.Name}, isBehindCode: true})
	}
	w.tag(tagCell)
	w.count(number)
	return nil
}

// nextChanged finds the next held table that has changed, and gives it the next record.
func (w *writer) nextChanged() (item *closure.Item, changes closure.Changes) {
	for code := w.code; code != nil && len(code.held) > 0; {
		held := code.held[0]
		code.held = code.held[1:]
		changes = held.item.Changes()
		code.compared += 1 + held.item.Size()
		for _, member := range w.catalog.Members(held.item, changes) {
			// All the copies have their numbers by now.
			if _, isCopy := w.tableNumbers[member.Value.(*lua.LTable)]; !isCopy {
				w.hold(member, held.way)
			}
		}
		if !changes.IsEmpty() {
			w.queue = append(w.queue, record{way: held.way, isBehindCode: true})
			return held.item, changes
		}
	}
	return nil, changes
}

func (w *writer) changes(item *closure.Item, changes closure.Changes) *unsavable {
	w.size.values += 1 + len(changes.Named) + len(changes.List) + len(changes.Others)
	if w.exceededLimit() != nil {
		return nil
	}
	w.item(item)
	w.flag(changes.Metatable != nil)
	if changes.Metatable != nil {
		if bad := w.metatable(changes.Metatable); bad != nil {
			return bad
		}
	}
	w.flag(changes.ReplacesUnnamed)
	return w.entries(changes.List, slices.Concat(changes.Named, changes.Others))
}

// finishCode puts into the header what a reader must know before it begins.
func (w *writer) finishCode() {
	w.out[0] += versionStepForCode
	modules := binary.AppendUvarint(nil, uint64(len(w.code.lateModules)))
	for _, key := range w.code.lateModules {
		modules = append(binary.AppendUvarint(modules, uint64(len(key))), key...)
	}
	w.out = slices.Insert(w.out, 1+generatorSize, modules...)
}
