package flow

import "slices"

// sets are arguments, parameters or results. Rest stands for all that come after the list.
type sets struct {
	list []*set
	rest *set
}

func (s sets) at(position int) *set {
	if position < len(s.list) {
		return s.list[position]
	}
	return s.rest
}

func (s sets) from(position int) sets { return sets{s.list[min(position, len(s.list)):], s.rest} }

// signature is what goes into a function or a call, and what comes out.
type signature struct {
	in, out sets
	echoes  []echo
}

func (g *Graph) call(callee *set, call signature) {
	g.watch(callee, func(value *Value) {
		switch {
		case value.function != nil:
			g.callScript(value.function, call)
		case value == g.unknown:
			g.add(call.out.at(0), value)
		case value.Path != "":
			g.callHost(value.Path, call)
		default:
			g.callTable(value, call)
		}
	})
}

func (g *Graph) callScript(function *signature, call signature) {
	for i := range max(len(function.in.list), len(call.in.list)) + 1 {
		g.link(call.in.at(i), function.in.at(i))
	}
	for i, result := range call.out.list {
		g.link(function.out.at(i), result)
	}
	for _, echo := range function.echoes {
		g.link(call.in.at(echo.parameter), call.out.at(echo.result))
	}
}

// callTable follows __call, with which libraries make the instances of a class.
func (g *Graph) callTable(table *Value, call signature) {
	self := &set{}
	g.add(self, table)
	call.in.list = slices.Concat([]*set{self}, call.in.list)
	g.watch(&table.callHandlers, func(handler *Value) {
		if handler.function != nil {
			g.callScript(handler.function, call)
		}
	})
}

// nextInList is the path of the function that ipairs returns.
const nextInList = "(next in a list)"

// callHost knows what Lua's library and game.cached do with tables. Any other function may give back an argument, as assert does.
func (g *Graph) callHost(path string, call signature) {
	first, result := call.in.at(0), call.out.at(0)
	g.hostCalls[path] = append(g.hostCalls[path], call.in)
	switch path {
	case "pairs":
		g.add(result, g.hostValue("next"))
		g.link(first, call.out.at(1))
		g.watchTables(first, func(table *Value) { table.IsIterated = true })
	case "ipairs":
		g.add(result, g.hostValue(nextInList))
		g.link(first, call.out.at(1))
	case nextInList:
		g.loadEntry(first, call.out.at(1))
	case "next":
		g.load(first, "", call.out.at(1))
	case "rawget":
		g.load(first, "", result)
		g.watchTables(first, func(table *Value) { table.HasComputedReads = true })
	case "rawset":
		g.store(first, "", call.in.at(2))
		g.watchTables(first, func(table *Value) { table.HasComputedWrites = true })
	case "unpack", "table.remove":
		for _, each := range call.out.list {
			g.loadEntry(first, each)
		}
	case "table.insert":
		g.storeEntry(first, call.in.at(max(len(call.in.list)-1, 1)))
	case "table.sort":
		entry := &set{}
		g.loadEntry(first, entry)
		g.call(call.in.at(1), signature{in: sets{rest: entry}})
	case "setmetatable":
		g.setMetatable(first, call.in.at(1))
		g.link(first, result)
	case "pcall", "xpcall":
		// The callee may be pcall again, which only gets somewhere while there are arguments to use up.
		if len(call.in.list) > 0 {
			g.call(first, signature{in: call.in.from(1), out: call.out.from(1)})
		}
	case "game.cached":
		if len(call.in.list) > 0 {
			g.call(first, signature{in: call.in.from(1), out: call.out})
		}
	default:
		if made := g.hostValues[path+"()"]; made != nil {
			g.add(result, made)
			return
		}
		for _, argument := range call.in.list {
			g.link(argument, result)
		}
	}
}

func (g *Graph) setMetatable(tables, metatable *set) {
	g.watch(tables, func(table *Value) {
		g.load(metatable, "__index", &table.bases)
		g.load(metatable, "__call", &table.callHandlers)
	})
}
