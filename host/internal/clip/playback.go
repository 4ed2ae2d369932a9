package clip

import (
	"context"
	"fmt"
	"math"
	"time"

	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

// playback goes through a clip's history on the clip's own clock.
type playback struct {
	ctx   context.Context
	clip  Clip
	run   *timeline.Run
	shake scene.Shake

	toldOfDivergence bool
}

// newPlayback stands at the start of the clip.
func (c Clip) newPlayback(ctx context.Context) (*playback, error) {
	run, err := timeline.Open(c.History, c.From)
	if err != nil {
		return nil, fmt.Errorf("the replay's scripts cannot start: %w", err)
	}
	p := &playback{ctx: ctx, clip: c, run: run}
	return p, p.jumpTo(c.From)
}

func (p *playback) tick() int { return p.run.Progress().Tick }

// jumpTo goes to any tick, in silence.
func (p *playback) jumpTo(tick int) error { return p.seek(tick, nil) }

// step returns what the next step has asked for.
func (p *playback) step() (out rules.Output, err error) {
	err = p.seek(p.tick()+1, &out)
	if out.Shake > 0 {
		p.shake.Start(out.Shake, timeAt(float64(p.tick()-1)))
	}
	return out, err
}

func (p *playback) seek(tick int, out *rules.Output) error {
	for arrived := false; !arrived; {
		if err := p.ctx.Err(); err != nil {
			return err
		}
		var fault error
		arrived, fault = p.run.Seek(tick, out)
		if fault != nil {
			return fmt.Errorf("the replay's scripts fail after tick %d: %w", p.tick(), fault)
		}
	}
	if divergence := p.run.Divergence(); divergence != nil && !p.toldOfDivergence {
		p.toldOfDivergence = true
		p.clip.Warn(fmt.Errorf("the replay %w", divergence))
	}
	return nil
}

// sceneAt plays on to a position in ticks. One that is not whole lies within the step to the next tick.
func (p *playback) sceneAt(position float64) (scene.Scene, error) {
	tick := min(int(math.Ceil(position)), p.clip.History.End().Tick)
	for p.tick() < tick {
		if _, err := p.step(); err != nil {
			return scene.Scene{}, err
		}
	}
	view := scene.Scene{Game: p.run.Items(), Alpha: float32(1 - (float64(tick) - position)), HideFlags: scene.ReducedMotion}
	if !p.clip.ReducedMotion {
		view.HideFlags = scene.FullMotion
		view.ShakeX, view.ShakeY = p.shake.Offset(timeAt(position))
	}
	return view, nil
}

// timeAt puts a position on a clock, on which the run begins at the zero time.
func timeAt(position float64) time.Time {
	return time.Time{}.Add(time.Duration(position * timeline.FixedDT * float64(time.Second)))
}
