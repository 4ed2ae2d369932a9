package ghost

import (
	"image/color"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

// maxGuessSteps is for how long a guess waits for something to follow the controls.
const maxGuessSteps = 30

// marker tells which items of a picture are the player's.
type marker struct {
	// guessed stands in for the marks of rules that have none, such as those of the first edition.
	guessed []look
}

// look is what tells an item from others, wherever it is.
type look struct {
	kind   scene.Kind
	sprite string
	// A shape is known by these. Its width may be part of the game, as a paddle's is.
	height float32
	color  color.NRGBA
}

func lookOf(item *scene.Item) look {
	if item.Kind == scene.Sprite {
		return look{kind: item.Kind, sprite: item.Content}
	}
	opaque := item.Top
	opaque.A = 0xFF
	return look{kind: item.Kind, height: item.H, color: opaque}
}

func isMarked(item scene.Item) bool { return item.Kind == scene.Group && item.Detail.Grouping.IsPlayer }

func (m marker) isPlayer(item *scene.Item) bool {
	return isMarked(*item) || slices.Contains(m.guessed, lookOf(item))
}

// markerFor is given a run at its start.
func markerFor(run *timeline.Run) marker {
	if slices.ContainsFunc(run.Items(), isMarked) {
		return marker{}
	}
	return marker{guessed: guessPlayer(run)}
}

// guessPlayer steers two copies of a run opposite ways, and returns the looks of what follows first.
// Rules that fail under that steering give no guess.
func guessPlayer(run *timeline.Run) []look {
	var copies [2]*timeline.Branch
	for i := range copies {
		var err error
		copies[i], err = run.Fork()
		if err != nil {
			return nil
		}
	}
	for range maxGuessSteps {
		for i, direction := range []float64{-1, 1} {
			steering := input.Step{X: input.AxisOf(direction), Y: input.AxisOf(direction)}
			if copies[i].Progress().Finished || copies[i].Step(timeline.Step{Input: steering, DT: timeline.FixedDT}) != nil {
				return nil
			}
		}
		if looks := followers(copies[0].Items(), copies[1].Items()); len(looks) > 0 {
			return looks
		}
	}
	return nil
}

// followers returns the looks of the things that have gone the way that they were steered. Scenery that scrolls goes the other way.
func followers(upLeft, downRight []scene.Item) (looks []look) {
	before := oneOfAKind(upLeft)
	for look, to := range oneOfAKind(downRight) {
		if from, found := before[look]; found && (to.X > from.X || to.Y > from.Y) {
			looks = append(looks, look)
		}
	}
	return looks
}

// oneOfAKind returns where each sprite and plain shape is that looks like no other.
func oneOfAKind(items []scene.Item) map[look]scene.Pose {
	poses, counts := map[look]scene.Pose{}, map[look]int{}
	for i := range items {
		item := &items[i]
		if item.Detail != nil || item.Kind == scene.Text || item.Bodies != nil {
			continue
		}
		look := lookOf(item)
		counts[look]++
		poses[look] = item.Current
		if counts[look] > 1 {
			delete(poses, look)
		}
	}
	return poses
}
