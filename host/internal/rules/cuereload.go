package rules

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// What a reload does to the music and the loops is in the hashes of replays, so it must never change.

// initialCues are what a version of init() asked for.
type initialCues struct {
	music    Cue
	hasMusic bool
	loops    []Cue
}

func (g *Game) noteInitialCues() {
	initial := &g.rules.initialCues
	initial.music, initial.hasMusic = g.chosenMusic()
	initial.loops = g.loops()
}

// migrateCues makes an edit to the calls in init() heard, as a new field of state is seen, and ends the loops whose code is gone.
func (g *Game) migrateCues(old *Rules) {
	before, after := old.initialCues, g.rules.initialCues
	if music, _ := g.chosenMusic(); music == before.music {
		if after.hasMusic {
			g.setMusic(after.music)
		} else {
			g.vm.Tables.Set(g.vm.HostState(), musicKey, lua.LNil)
		}
	}

	live := g.loops()
	loops := withInitialLoops(live, before.loops, after.loops)
	if len(loops) > 0 {
		named, stillNamed := loopsNamedIn(old.program), loopsNamedIn(g.rules.program)
		loops = slices.DeleteFunc(loops, func(loop Cue) bool {
			return named[loop.Name] && !stillNamed[loop.Name] && !slices.ContainsFunc(after.loops, loop.isSame)
		})
	}
	g.setLoops(live, loops)
}

// withInitialLoops replaces the loops that are still as the old init() left them, and adds those that only the new one starts.
func withInitialLoops(live, before, after []Cue) (loops []Cue) {
	for _, loop := range live {
		if !slices.Contains(before, loop) {
			loops = append(loops, loop)
		} else if index := slices.IndexFunc(after, loop.isSame); index >= 0 {
			loops = append(loops, after[index])
		}
	}
	for _, loop := range after {
		isNew := !slices.ContainsFunc(before, loop.isSame) && !slices.ContainsFunc(live, loop.isSame)
		if isNew && len(loops) < maxLoops {
			loops = append(loops, loop)
		}
	}
	return loops
}

// loopsNamedIn finds each string that directly follows game.loop, with or without a bracket between.
func loopsNamedIn(program *script.Program) map[string]bool {
	names := map[string]bool{}
	for _, file := range program.FilesNewestFirst() {
		if file.Code == nil {
			continue
		}
		var latest [3]string
		for word := range compile.Words(file.Source) {
			if word.IsString && latest == [3]string{"game", ".", "loop"} {
				names[word.Text] = true
			}
			if word.Text != "(" {
				latest = [3]string{latest[1], latest[2], word.Text}
			}
		}
	}
	return names
}
