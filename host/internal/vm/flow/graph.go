package flow

import (
	"maps"
	"slices"
)

// GlobalsPath is the Path of the table of globals.
const GlobalsPath = "_G"

// Host has the fields of each table that scripts are given, by its path, such as "input.held".
// A path such as "game.swarm()" is what that function returns.
type Host map[string][]string

// AnyEntry, after the path of a list, makes the path of its entries.
const AnyEntry = "[n]"

// File is a file of a program.
type File struct {
	Path  string
	Facts *Facts
	// Resolve returns the path of the file that a require in this one gives, or "".
	Resolve func(module string) string
}

// Graph is where the values of a program may go.
type Graph struct {
	solver
	// Uses and Tables are in the order of the files.
	Uses   []*Use
	Tables []*Value
	// IsComplete is false if the solver gave up. Nearly every use is then uncertain.
	IsComplete bool

	strings    map[string]bool
	hostValues map[string]*Value
	// hostCalls has the arguments of each call of a function of the host.
	hostCalls map[string][]sets
}

// Solve takes the files that can load.
func Solve(files []File, host Host) *Graph {
	if g := solve(files, host, manyValues); g.IsComplete {
		return g
	}
	// A library's helper that copies any table mixes them all up. With small sets, only the uses near it are uncertain.
	return solve(files, host, fewValues)
}

func solve(files []File, host Host, maxValues int) *Graph {
	g := &Graph{
		solver:     solver{workLeft: baseWork, maxValues: maxValues, unknown: &Value{}},
		strings:    map[string]bool{},
		hostValues: map[string]*Value{},
		hostCalls:  map[string][]sets{},
	}
	g.addHost(host)
	nodes := map[string]fileSets{}
	for _, file := range files {
		nodes[file.Path] = make(fileSets, file.Facts.nodes)
		g.workLeft += workPerNode * int(file.Facts.nodes)
	}
	for _, file := range files {
		g.addFile(file, nodes)
	}
	g.IsComplete = g.run()
	g.sortUses()
	return g
}

// HostValue returns the host's table or function with a path, or nil.
func (g *Graph) HostValue(path string) *Value { return g.hostValues[path] }

// Arguments returns what each call of a function of the host may have at a position, counted from 0.
func (g *Graph) Arguments(path string, position int) (calls [][]*Value) {
	for _, arguments := range g.hostCalls[path] {
		calls = append(calls, arguments.at(position).all())
	}
	return calls
}

// HasString reports whether a script has a string as a value, which it could use as a key.
func (g *Graph) HasString(text string) bool { return g.strings[text] }

func (g *Graph) hostValue(path string) *Value {
	if g.hostValues[path] == nil {
		g.hostValues[path] = &Value{Path: path}
	}
	return g.hostValues[path]
}

func (g *Graph) addHost(host Host) {
	for _, path := range slices.Sorted(maps.Keys(host)) {
		prefix := path + "."
		if path == GlobalsPath {
			prefix = ""
		}
		table := g.hostValue(path)
		if _, isList := host[path+AnyEntry]; isList {
			g.add(&table.list, g.hostValue(path+AnyEntry))
		}
		for _, name := range host[path] {
			g.add(g.field(table, name), g.hostValue(prefix+name))
		}
	}
}

// fileSets has a set for each node of a file.
type fileSets []set

func (f fileSets) of(n node) *set {
	if n == noNode {
		return nil
	}
	return &f[n]
}

func (f fileSets) ofAll(v values) sets {
	all := sets{list: make([]*set, len(v.list)), rest: f.of(v.rest)}
	for i, n := range v.list {
		all.list[i] = f.of(n)
	}
	return all
}

func (g *Graph) addFile(file File, all map[string]fileSets) {
	facts, nodes := file.Facts, all[file.Path]
	maps.Copy(g.strings, facts.strings)
	g.add(nodes.of(globalsNode), g.hostValue(GlobalsPath))
	for i, constructor := range facts.tables {
		table := &Value{Constructor: &facts.tables[i], File: file.Path}
		g.Tables = append(g.Tables, table)
		g.add(nodes.of(constructor.node), table)
	}
	for _, f := range facts.functions {
		g.add(nodes.of(f.node), &Value{function: &signature{nodes.ofAll(f.parameters), nodes.ofAll(values{list: f.results}), f.echoes}})
	}
	for _, m := range facts.moves {
		g.link(nodes.of(m.from), nodes.of(m.to))
	}
	for _, m := range facts.copies {
		g.watch(nodes.of(m.to), func(table *Value) { g.link(nodes.of(m.from), &table.bases) })
	}
	for _, c := range facts.calls {
		g.call(nodes.of(c.callee), signature{in: nodes.ofAll(c.arguments), out: nodes.ofAll(values{list: c.results})})
	}
	for _, required := range facts.requires {
		if module := all[file.Resolve(required.module)]; module != nil {
			g.link(module.of(moduleNode), nodes.of(required.result))
		}
	}
	for i, access := range facts.accesses {
		g.addAccess(&Use{Access: &facts.accesses[i], File: file.Path, owner: nodes.of(access.owner)}, nodes.of(access.value))
	}
}

func (g *Graph) addAccess(use *Use, value *set) {
	switch {
	case use.isPosition && use.IsWrite:
		g.storeEntry(use.owner, value)
	case use.isPosition:
		g.loadEntry(use.owner, value)
	case use.IsWrite:
		g.store(use.owner, use.Name, value)
	default:
		g.load(use.owner, use.Name, value)
	}
	if use.Name != "" {
		g.Uses = append(g.Uses, use)
	} else if !use.isPosition {
		g.watchTables(use.owner, func(table *Value) {
			table.HasComputedWrites = table.HasComputedWrites || use.IsWrite
			table.HasComputedReads = table.HasComputedReads || !use.IsWrite
		})
	}
}

// sortUses gives each table its uses.
func (g *Graph) sortUses() {
	for _, use := range g.Uses {
		use.Tables = use.owner.all()
		isKnownInPlace := use.IsGlobal || use.InConstructor
		use.IsUncertain = !isKnownInPlace && (!g.IsComplete || len(use.Tables) == 0 || slices.Contains(use.Tables, g.unknown))
		for _, table := range use.Tables {
			if table != g.unknown {
				table.addUse(use)
			}
		}
	}
}
