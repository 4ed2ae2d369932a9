package app

import (
	"math"
	"testing"

	"windfall/host/internal/input"
)

// bossFight has its own music and a loop from tick 60 to tick 240, and ends at tick 300.
const bossFight = `game.declare { music = "calm" }
	function autoplay() end
	function update()
		if game.tick == 60 then game.music("boss", { fade = 2 }) game.loop("siren") end
		if game.tick == 240 then game.music(nil) game.stop("siren") game.loop("cheer") end
		if game.tick == 300 then game.finish { score = 1 } end
	end`

func (r *rig) wantHeard(music, loop string) {
	r.t.Helper()
	var loops string
	for _, cue := range r.heard.Loops {
		loops += cue.Name
	}
	if r.heard.Music.Name != music || loops != loop {
		r.t.Errorf("at tick %d: heard %+v, want %q and %q", r.screens.shownSession().Playhead().Tick(), r.heard, music, loop)
	}
}

func (r *rig) wantMusicAt(seconds float64, fade float32) {
	r.t.Helper()
	if music := r.heard.Music; math.Abs(music.Position-seconds) > 1e-9 || music.Fade != fade {
		r.t.Errorf("the music is %+v, want it %v s in with a fade of %v", music, seconds, fade)
	}
}

func TestLoopsAreHeardOnlyWhileTheGameGoesOn(t *testing.T) {
	r := newRig(t, bossFight)
	r.wantHeard("calm", "")
	r.playTo(62)
	r.wantHeard("boss", "siren")
	r.wantMusicAt(0, 2)
	r.frame(0, input.KeyEscape)
	r.wantHeard("boss", "")
	r.choose("Resume")
	r.wantHeard("boss", "siren")

	r.save(bossFight + ` local plain = update function update() plain() assert(game.tick < 90) end`)
	r.wantHeard("boss", "siren")
	r.playTo(89)
	r.frame(50)
	r.wantHeard("boss", "")
	r.save(bossFight)
	r.playTo(250)
	r.wantHeard("", "cheer")
	r.playTo(300)
	r.wantHeard("", "")
}

func TestARewindHasTheMusicOfEachTickThatItShows(t *testing.T) {
	r := newRig(t, bossFight, storingIn(t.TempDir()))
	r.playTo(260)
	playhead := r.session.Playhead()
	r.pending.Held = []input.Key{input.KeyBackspace}
	r.frame(0, input.KeyBackspace)
	for playhead.Tick() > 40 {
		switch tick := playhead.Tick(); {
		case tick >= 240:
			r.wantHeard("", "")
		case tick >= 60:
			r.wantHeard("boss", "")
		default:
			r.wantHeard("calm", "")
		}
		r.frame(17)
	}
	r.wantMusicAt(float64(playhead.Tick())/60, 0.1)
	r.pending.Held = nil
	r.frame(0)
	r.playTo(100)
	r.wantHeard("boss", "siren")
}

func TestTheDemoLeavesTheTitlesMusicAloneAndContinueBringsBackTheRuns(t *testing.T) {
	r := newRig(t, bossFight, storingIn(t.TempDir()))
	r.playTo(180)
	dir, run := r.crash()

	r = newRig(t, bossFight, storingIn(dir), onTitle)
	r.playTo(100)
	r.wantHeard("calm", "")
	r.choose("Continue")
	r.wantHeard("boss", "")
	r.wantMusicAt(2, 0.1)
	r.choose("Resume")
	r.wantHeard("boss", "siren")
	r.playTo(250)
	r.wantVerified(run)
}

func TestAReplaySoundsAsItsRunDidWhereverItIsSought(t *testing.T) {
	played := newRig(t, bossFight)
	played.playTo(280)
	played.session.UpdateHistory()

	r := newRig(t, "", func(o *Options) { o.Replay = played.history() })
	r.wantHeard("calm", "")
	transport := r.screens.top().traits().transport
	for tick, want := range map[int][2]string{150: {"boss", "siren"}, 250: {"", "cheer"}, 30: {"calm", ""}} {
		transport.seek(tick)
		transport.direction = still
		r.frame(0)
		r.wantHeard(want[0], "")
		transport.direction = forwards
		r.frame(17)
		r.wantHeard(want[0], want[1])
	}
	transport.seek(280)
	r.frame(17)
	r.wantHeard("", "")
}
