package app

import "time"

// restTime is how long a run that plays by itself stays on screen once it has finished.
const restTime = time.Second

// restTimer says when such a run should begin again.
type restTimer struct{ since time.Time }

// isOver starts the timer if it is not running. Each time that it reports true, another rest begins.
func (r *restTimer) isOver(now time.Time) bool {
	if r.since.IsZero() {
		r.since = now
	}
	if now.Sub(r.since) < restTime {
		return false
	}
	r.since = now
	return true
}
