package mixer

import "math"

// ramp is a value on its way from one level to another.
type ramp struct {
	from, to float64
	// elapsed and length are in seconds.
	elapsed, length float64
}

func steady(level float64) ramp { return ramp{from: level, to: level} }

func (r *ramp) advance(seconds float64) { r.elapsed += seconds }

func (r *ramp) isDone() bool { return r.elapsed >= r.length }

// progress goes from 0 to 1.
func (r *ramp) progress() float64 {
	if r.isDone() {
		return 1
	}
	return r.elapsed / r.length
}

func (r *ramp) value() float64 { return r.from + (r.to-r.from)*r.progress() }

// moveTo sets out from the present value, unless the ramp is on its way to that level already.
func (r *ramp) moveTo(level, seconds float64) {
	if level != r.to {
		*r = ramp{from: r.value(), to: level, length: seconds}
	}
}

// fade is a voice's share of the power. Fades that begin together and last as long keep the sum of their
// shares, wherever each begins. Between two voices, that gives the usual sine and cosine.
type fade struct{ share ramp }

func (f *fade) power() float64 {
	eased := math.Sin(f.share.progress() * math.Pi / 2)
	return f.share.from + (f.share.to-f.share.from)*eased*eased
}

func (f *fade) gain() float64 { return math.Sqrt(max(f.power(), 0)) }

func (f *fade) begin(share, seconds float64) {
	f.share = ramp{from: f.power(), to: share, length: max(seconds, leastFade)}
}

// panGains is raylib's law, so that a loop and a sound at one pan are heard in one place. Both are 1 in the middle.
func panGains(pan float64) (left, right float64) {
	level := func(share float64) float64 { return share * (3 - share*share) }
	rightShare := (pan + 1) / 2
	return level(1-rightShare) / level(0.5), level(rightShare) / level(0.5)
}
