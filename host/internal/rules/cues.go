package rules

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm/table"
)

// These are the keys of the host's state. A run that has no music or no loop of its own lacks the key.
const (
	musicKey = lua.LString("music")
	loopsKey = lua.LString("loops")
)

// Cue is what the scripts last asked of the music, or of a loop.
type Cue struct {
	scene.Sound
	ID string
	// Fade is the seconds that the last change was to take.
	Fade float32
	// Began is the tick at which the sound began, and Changed that of the last change to the music.
	Began, Changed int
}

// Cues are the sounds that should be repeating at some tick of a run.
type Cues struct {
	// Music has no name if there should be none.
	Music Cue
	Loops []Cue
}

// isSame reports whether two cues are about one loop.
func (c Cue) isSame(other Cue) bool { return c.ID == other.ID && strings.EqualFold(c.Name, other.Name) }

// Cues returns the music and the loops. Until the scripts choose, the music is the declared one.
func (g *Game) Cues() Cues {
	music, _ := g.currentMusic()
	return Cues{Music: music, Loops: g.loops()}
}

func (g *Game) currentMusic() (music Cue, isChosen bool) {
	music, isChosen = g.chosenMusic()
	if !isChosen {
		music = g.declared.MusicCue()
	}
	return music, isChosen
}

// MusicCue returns the declared music, which begins with the run.
func (d Declaration) MusicCue() Cue {
	return Cue{Sound: scene.Sound{Name: d.Music, Volume: 1, Pitch: 1}}
}

func (g *Game) chosenMusic() (Cue, bool) { return readCue(g.vm.HostState().Get(musicKey)) }

func (g *Game) setMusic(music Cue) { g.vm.Tables.Set(g.vm.HostState(), musicKey, g.cueTable(music)) }

func (g *Game) loops() (loops []Cue) {
	list, ok := g.vm.HostState().Get(loopsKey).(*lua.LTable)
	if !ok {
		return nil
	}
	for _, value := range table.Of(list).List() {
		if loop, ok := readCue(value); ok && loop.Name != "" && len(loops) < maxLoops {
			loops = append(loops, loop)
		}
	}
	return loops
}

// setLoops writes only those that differ from before, since scripts may adjust each loop in every step.
func (g *Game) setLoops(before, loops []Cue) {
	if slices.Equal(before, loops) {
		return
	}
	host := g.vm.HostState()
	if len(loops) == 0 {
		g.vm.Tables.Set(host, loopsKey, lua.LNil)
		return
	}
	earlier, _ := host.Get(loopsKey).(*lua.LTable)
	list := make([]lua.LValue, len(loops))
	for i, loop := range loops {
		if i < len(before) && before[i] == loop {
			list[i] = table.Of(earlier).At(i + 1)
		} else {
			list[i] = g.cueTable(loop)
		}
	}
	g.vm.Tables.Set(host, loopsKey, g.vm.Tables.New(list, 0).Lua())
}

// cueTable is a part of saved states, so its order must never change.
func (g *Game) cueTable(c Cue) *lua.LTable {
	return g.vm.Tables.New([]lua.LValue{
		lua.LString(c.Name), lua.LString(c.ID),
		lua.LNumber(c.Volume), lua.LNumber(c.Pitch), lua.LNumber(c.Pan), lua.LNumber(c.Fade),
		lua.LNumber(c.Began), lua.LNumber(c.Changed),
	}, 0).Lua()
}

// readCue trusts nothing, because a state may come from a stranger's replay.
func readCue(value lua.LValue) (Cue, bool) {
	stored, ok := value.(*lua.LTable)
	if !ok {
		return Cue{}, false
	}
	textAt := func(position int) string {
		words, _ := table.Of(stored).At(position).(lua.LString)
		return string(words[:min(len(words), maxNameLength)])
	}
	numberAt := func(position int, least, most float64) float64 {
		if n, _ := table.Of(stored).At(position).(lua.LNumber); float64(n) >= least {
			return min(float64(n), most)
		}
		return least
	}
	const lastTick = 1<<31 - 1
	return Cue{
		Sound: scene.Sound{
			Name:   textAt(1),
			Volume: float32(numberAt(3, 0, 1)),
			Pitch:  float32(numberAt(4, minPitch, maxPitch)),
			Pan:    float32(numberAt(5, -1, 1)),
		},
		ID:      textAt(2),
		Fade:    float32(numberAt(6, 0, maxFade)),
		Began:   int(numberAt(7, 0, lastTick)),
		Changed: int(numberAt(8, 0, lastTick)),
	}, true
}
