package proofread

import (
	"cmp"
	"fmt"
	"slices"

	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/script"
)

const (
	// maxSlips is more than the game and a check list, so they can tell that there are more.
	maxSlips = 200
	// The search compares at most baseComparisons pairs of names, and comparisonsPerUse more for each use of one.
	baseComparisons   = 200_000
	comparisonsPerUse = 5
)

// Contract is what the host gives to scripts, and what it takes from them.
type Contract struct {
	Host flow.Host
	// State is the global whose fields are compared with each other.
	State string
	// Copies are the tables of Host that may have any field, and that it is no use to write to. Each has its advice.
	Copies map[string]string
	// Callbacks are the global functions that the host calls.
	Callbacks  []string
	Options    []Options
	Items      Items
	Declarable []Declarable
}

// Slip is a name that is very likely a mistake.
type Slip struct {
	script.Place
	Name, Message string
}

// Report is what Search found.
type Report struct {
	// Slips are in the order of the source, those of the last mod first.
	Slips []Slip
	// IsCutShort is set if a limit on work was reached, so that slips may have been missed.
	IsCutShort bool
	// DeclarableUses are slips only if the scripts do not declare those fields.
	DeclarableUses []DeclarableUse

	lists []numberList
	given map[string]bool
}

// search is one reading of a program.
type search struct {
	Contract
	program *script.Program
	graph   *flow.Graph
	// stateTables are the state and the tables that it may hold.
	stateTables map[*flow.Value]bool
	// byName has all the uses of each field and global.
	byName map[string]*nameUses

	slips           map[slipKey]Slip
	comparisonsLeft int
}

type slipKey struct {
	place script.Place
	name  string
}

// Search looks for slips in the files that can load, whether or not a run would reach them.
func Search(program *script.Program, contract Contract) *Report {
	graph := flow.Solve(flowFiles(program), contract.Host)
	s := &search{
		Contract:        contract,
		program:         program,
		graph:           graph,
		stateTables:     tablesUnder(graph, contract.State),
		byName:          usesByName(graph),
		slips:           map[slipKey]Slip{},
		comparisonsLeft: baseComparisons + comparisonsPerUse*len(graph.Uses),
	}
	// A name gets the first explanation that is found for it, so the surest go first.
	s.findInGlobals()
	s.findInHostTables()
	s.findInCopies()
	s.findInOptions()
	s.findInItems()
	s.findInState()
	s.findInAssignments()
	isCutShort := !graph.IsComplete || s.comparisonsLeft < 0
	return &Report{
		Slips: s.sortedSlips(), IsCutShort: isCutShort, DeclarableUses: s.findDeclarableUses(),
		lists: s.numberLists(), given: s.givenOptions(),
	}
}

func flowFiles(program *script.Program) (files []flow.File) {
	reachable := program.ReachableFiles()
	for _, file := range program.FilesNewestFirst() {
		if !reachable[file] {
			continue
		}
		resolve := func(module string) string {
			if found := program.Resolve(file, module); found != nil {
				return found.Path
			}
			return ""
		}
		files = append(files, flow.File{Path: file.Path, Facts: file.Code.Facts, Resolve: resolve})
	}
	return files
}

func (s *search) isFull() bool { return len(s.slips) == maxSlips }

func (s *search) add(use *flow.Use, format string, args ...any) {
	key := slipKey{script.Place{File: use.File, Line: use.Line}, use.Name}
	if _, isKnown := s.slips[key]; !isKnown && !s.isFull() {
		s.slips[key] = Slip{key.place, use.Name, fmt.Sprintf(format, args...)}
	}
}

func (s *search) sortedSlips() (slips []Slip) {
	order := map[string]int{}
	for i, file := range s.program.FilesNewestFirst() {
		order[file.Path] = i
	}
	for _, slip := range s.slips {
		slips = append(slips, slip)
	}
	slices.SortFunc(slips, func(a, b Slip) int {
		return cmp.Or(cmp.Compare(order[a.File], order[b.File]), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return slips
}

// meantAmong returns the first of some names that isSlip takes a name to be a slip for, or "".
func (s *search) meantAmong(name string, known []string, isSlip func(name, meant string) bool) string {
	for _, meant := range known {
		s.comparisonsLeft--
		if s.comparisonsLeft < 0 {
			break
		}
		if isSlip(name, meant) {
			return meant
		}
	}
	return ""
}

func didYouMean(meant string) string { return fmt.Sprintf("; did you mean %.100q?", meant) }
