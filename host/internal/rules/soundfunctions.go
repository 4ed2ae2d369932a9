package rules

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
)

// These are the functions of game that make sound. docs/reference/sound.md describes them.

const (
	// maxSounds is how many sounds wait to be played. Later ones would not be heard.
	maxSounds = 64
	maxLoops  = 32
	// maxFade is in seconds.
	maxFade  = 60
	minPitch = 0.125
	maxPitch = 8
	// workPerLoop counts the reading of one loop, in instructions.
	workPerLoop = 5
)

func (g *Game) defineSound() {
	g.vm.Define(g.globals.game, vm.Functions{"music": g.luaMusic, "loop": g.luaLoop, "stop": g.luaStop})
}

func soundOptions() []proofread.Options {
	return []proofread.Options{
		optionsOf("game.play", 1, "volume", "pitch", "pan"),
		optionsOf("game.music", 1, "volume", "fade"),
		optionsOf("game.loop", 1, "volume", "pitch", "pan", "id"),
		optionsOf("game.stop", 1, "id"),
	}
}

func (g *Game) luaPlay() int {
	name := g.soundName("game.play")
	// The wording of this error is one that old replays may have caught.
	options := fieldReader{vm: g.vm}
	if g.vm.L.Get(2) != lua.LNil {
		options.table = g.vm.TableArg(2).Lua()
	}
	sound := g.readSound(name, &options)
	if options.err != nil {
		g.vm.Fail("game.play: %v", options.err)
	}
	if g.out == nil || g.phase != playing {
		return 0
	}
	g.soundsPlayed++
	if g.soundsPlayed == maxSounds+1 {
		message := fmt.Sprintf("game.play: %.60q and any later sounds of this step are not heard, because the limit is %d in a step", name, maxSounds)
		g.warn(Warning{Topic: SoundLimit, Message: message, Place: g.vm.RunningLine()})
	}
	if len(g.out.Sounds) < maxSounds {
		g.out.Sounds = append(g.out.Sounds, sound)
	}
	return 0
}

func (g *Game) luaMusic() int {
	g.mustBeInStep("game.music")
	var name string
	if lua.LVAsBool(g.vm.L.Get(1)) {
		name = g.cueName("game.music")
	}
	options := g.optionsArgument("game.music", 2)
	volume := options.clamped("volume", 1, 0, 1)
	fade := options.numberOr("fade", 0)
	if fade < 0 || fade > maxFade {
		options.reject("fade", lua.LNumber(fade), fmt.Sprintf("from 0 to %d seconds", maxFade))
	}
	if options.err != nil {
		g.vm.Fail("game.music: %v", options.err)
	}

	music, isChosen := g.currentMusic()
	goesOn := strings.EqualFold(name, music.Name)
	if goesOn && isChosen && volume == music.Volume {
		return 0
	}
	if !goesOn {
		music.Name = name
		music.Began = g.progress.Tick
	}
	music.Volume = volume
	music.Fade = float32(fade)
	music.Changed = g.progress.Tick
	g.setMusic(music)
	return 0
}

func (g *Game) luaLoop() int {
	g.mustBeInStep("game.loop")
	name := g.cueName("game.loop")
	options := g.optionsArgument("game.loop", 2)
	loop := Cue{Sound: g.readSound(name, &options), ID: options.loopID(), Began: g.progress.Tick}
	if options.err != nil {
		g.vm.Fail("game.loop: %v", options.err)
	}

	before := g.loops()
	g.vm.Spend(workPerLoop * len(before))
	loops := slices.Clone(before)
	switch index := slices.IndexFunc(loops, loop.isSame); {
	case index >= 0:
		loop.Name = loops[index].Name
		loop.Began = loops[index].Began
		loops[index] = loop
	case len(loops) == maxLoops:
		message := fmt.Sprintf("game.loop: %.60q is not started, because %d loops are playing, which is the limit", name, maxLoops)
		g.warn(Warning{What: "loop", Name: name, Message: message})
	default:
		loops = append(loops, loop)
	}
	g.setLoops(before, loops)
	return 0
}

func (g *Game) luaStop() int {
	g.mustBeInStep("game.stop")
	name := g.cueName("game.stop")
	options := g.optionsArgument("game.stop", 2)
	id := options.loopID()
	if options.err != nil {
		g.vm.Fail("game.stop: %v", options.err)
	}
	before := g.loops()
	g.vm.Spend(workPerLoop * len(before))
	g.setLoops(before, slices.DeleteFunc(slices.Clone(before), func(loop Cue) bool {
		return strings.EqualFold(loop.Name, name) && (id == "" || loop.ID == id)
	}))
	return 0
}

func (g *Game) soundName(function string) string {
	name := g.vm.StringArg(1)
	if len(name) > maxNameLength {
		g.vm.Fail("%s: the name is longer than %d bytes", function, maxNameLength)
	}
	return name
}

func (g *Game) cueName(function string) string {
	if value := g.vm.L.Get(1); !lua.LVCanConvToString(value) || value == lua.LString("") {
		g.vm.Fail("%s takes the name of a sound, but got %s", function, vm.Describe(value))
	}
	return g.soundName(function)
}

func (g *Game) readSound(name string, options *fieldReader) scene.Sound {
	sound := scene.Sound{Name: name, Volume: options.clamped("volume", 1, 0, 1), Pitch: options.clamped("pitch", 1, minPitch, maxPitch)}
	if !g.isFirstEdition() {
		sound.Pan = options.clamped("pan", 0, -1, 1)
	}
	return sound
}

// clamped lets a level be worked out from a position or a speed that leaves its usual range.
func (f *fieldReader) clamped(name string, fallback, least, most float64) float32 {
	return float32(min(max(f.numberOr(name, fallback), least), most))
}

// loopID returns "" if there is none.
func (f *fieldReader) loopID() string {
	value := f.get("id")
	switch value.(type) {
	case *lua.LNilType:
		return ""
	case lua.LNumber:
		f.finite("id", value)
		return vm.Text(value)
	case lua.LString:
		return f.textOr("id", "")
	}
	f.reject("id", value, "a string or a number")
	return ""
}
