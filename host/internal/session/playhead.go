package session

import (
	"math"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

// Playhead moves a session's run through its history. Rewinding, scrubbing, looping
// and watching a replay differ only in its velocity. Once it has been moved it is
// active: the scheduler is paused and the rules take no input, until PlayOn.
type Playhead struct {
	session *Session
	active  bool
	// position is in ticks. One that is not whole lies within the step to the next tick.
	position float64
	// velocity is in seconds of the run for each second, and negative backwards.
	velocity float64
	// seeking is set while the run needs more frames to reach the position.
	seeking bool
	// cachedFrame is the picture of the position, if the run itself was left at a later tick.
	cachedFrame []scene.Item
	// needsState rules out cached frames, for a tool that shows the state beside the picture.
	needsState bool
	loop       *Loop
}

// Active reports whether the history is on show, and not the present.
func (p *Playhead) Active() bool { return p.active }

// Seeking reports whether the run is still on its way to the playhead.
func (p *Playhead) Seeking() bool { return p.seeking }

// Position returns the tick on show, with its fraction.
func (p *Playhead) Position() float64 {
	if !p.active {
		return float64(p.session.Progress().Tick)
	}
	return p.position
}

// Tick returns the tick whose step is on show.
func (p *Playhead) Tick() int { return int(math.Ceil(p.Position())) }

// Span returns the ticks that the playhead stays between.
func (p *Playhead) Span() (from, to int) {
	if p.loop != nil {
		return p.loop.steps.Span()
	}
	return 0, p.session.run.History().End().Tick
}

// SetVelocity makes the playhead move in each frame, or with 0 stand still.
func (p *Playhead) SetVelocity(velocity float64) {
	p.activate()
	p.velocity = velocity
	if velocity >= 0 && p.cachedFrame != nil {
		p.seekSlice(nil)
	}
}

// SetNeedsState keeps the run itself at the playhead even going backwards, which is slower.
func (p *Playhead) SetNeedsState(needed bool) {
	p.needsState = needed
	if needed && p.cachedFrame != nil {
		p.seekSlice(nil)
	}
}

// Seek puts the playhead at a tick. The run may take some frames to get there.
func (p *Playhead) Seek(tick int) {
	p.activate()
	from, to := p.Span()
	p.position = float64(min(max(tick, from), to))
	p.seekSlice(nil)
}

// FinishSeek brings the run itself to the playhead, however long that takes.
func (p *Playhead) FinishSeek() {
	for p.seeking || p.cachedFrame != nil {
		p.seekRun(nil)
	}
}

// StepOnce adds a step to the end of the history, and leaves the playhead on it.
func (p *Playhead) StepOnce() {
	s := p.session
	p.activate()
	p.FinishSeek()
	if s.stoppedBy != nil || s.Progress().Finished || s.Ended() {
		return
	}
	s.run.History().AddNotes(replay.Slowed)
	s.step(s.nextStep(timeline.FixedDT))
	s.UpdateHistory()
	p.position = float64(s.Progress().Tick)
}

// PlayOn gives the run back to the player where the playhead is. Its next step cuts off the rest.
func (p *Playhead) PlayOn() {
	p.FinishSeek()
	*p = Playhead{session: p.session}
	p.session.syncScheduler()
}

// activate starts the playhead from exactly what is on screen.
func (p *Playhead) activate() {
	if p.active {
		return
	}
	s := p.session
	s.UpdateHistory()
	// An alpha of 0 would put the playhead on the tick before.
	const leastAlpha = 1e-6
	alpha := max(float64(s.presentAlpha()), leastAlpha)
	p.position = max(float64(s.Progress().Tick-1)+alpha, 0)
	p.active = true
	s.owedStep = nil
	s.setStoppedBy(nil)
}

func (p *Playhead) standsStill() bool { return p.velocity == 0 && !p.seeking && p.loop == nil }

func (p *Playhead) scene() scene.Scene {
	view := scene.Scene{Game: p.cachedFrame, Alpha: float32(1 - (float64(p.Tick()) - p.position))}
	if view.Game == nil {
		view.Game = p.session.run.Items()
	}
	return view
}

// advance does the playhead's part of a frame.
func (p *Playhead) advance(elapsed time.Duration) {
	if p.loop != nil && p.loop.workOnResimulation() {
		return
	}
	if p.seeking {
		p.seekSlice(nil)
	} else if p.velocity != 0 && p.session.stoppedBy == nil {
		p.move(elapsed)
	}
}

func (p *Playhead) move(elapsed time.Duration) {
	from, to := p.Span()
	if p.loop != nil && p.position == float64(to) {
		p.loop.restAtEnd(elapsed)
		return
	}
	ticks := elapsed.Seconds() * StepsPerSecond * p.velocity
	p.position = min(max(p.position+ticks, float64(from)), float64(to))

	// A loop goes on beside the editor for as long as the editing takes, so it is as silent as a rewind.
	if p.loop != nil || p.velocity < 0 {
		p.seekSlice(nil)
		return
	}
	s := p.session
	p.seekSlice(&s.out)
	s.emitOutput(s.run.Program(), s.stoppedBy)
}

// seekSlice works for one slice towards the picture of the position.
func (p *Playhead) seekSlice(out *rules.Output) {
	if p.velocity >= 0 || p.needsState {
		p.seekRun(out)
		return
	}
	var picture []scene.Item
	var fault error
	p.session.await(func() { picture, fault = p.session.run.CachedFrame(p.Tick()) })
	if picture != nil {
		p.cachedFrame = picture
	}
	p.endSlice(picture != nil, fault)
}

// seekRun works for one slice to bring the run itself to the position.
func (p *Playhead) seekRun(out *rules.Output) {
	p.cachedFrame = nil
	var arrived bool
	var fault error
	p.session.await(func() { arrived, fault = p.session.run.Seek(p.Tick(), out) })
	p.endSlice(arrived, fault)
}

// endSlice stops the playhead at a fault, as near to its goal as the run could get.
func (p *Playhead) endSlice(arrived bool, fault error) {
	p.seeking = !arrived && fault == nil
	p.session.setStoppedBy(fault)
	if fault != nil {
		p.position = float64(p.session.Progress().Tick)
		p.cachedFrame = nil
	}
}
