package loop

import "time"

const (
	// After that many frames a grid is used, counts as having lasted, and begins to forget.
	usable, established, memory = 12, 64, 128
	// repayment is the share of the debt that each frame makes good.
	repayment = 0.01
	// A grid whose misses are less rough than this is following frames that really vary.
	leastRoughness = 0.6
	// Such frames almost never reach this much roughness × frames by chance.
	proof = 150
	// longestSmoothed keeps the sums in range.
	longestSmoothed = time.Minute
)

// smoother takes the noise out of frame times. A display shows frames on the
// grid of its refreshes, so while the timestamps fit a grid, each frame is taken
// to last a whole number of its periods. Otherwise time passes as measured.
type smoother struct {
	// frames[:count] are those since the grid began, oldest first.
	frames [memory]span
	count  int
	// wary is set after a grid that did not last, or by unusual noise. A grid must then prove itself before it is used.
	wary bool
	// stray is a frame that ended off the grid, as after a late wake-up. The next may make up for it.
	stray time.Duration
	// streak counts the frames on the grid since the last stray one.
	streak int
	// debt is the measured time that has not been passed on.
	debt, maxDebt time.Duration
}

func (s *smoother) smooth(measured time.Duration) time.Duration {
	snapped, trusted := s.follow(measured)
	if !trusted {
		return measured
	}
	owed := s.debt + measured
	s.debt = min(max(time.Duration(float64(owed-snapped)*(1-repayment)), -s.maxDebt), s.maxDebt, owed)
	return owed - s.debt
}

// follow learns from a frame, and returns its length on the grid if that can be trusted.
func (s *smoother) follow(measured time.Duration) (snapped time.Duration, trusted bool) {
	if measured == 0 || measured > longestSmoothed {
		s.restart(s.wary)
		return 0, false
	}
	sinceOnGrid := (s.stray + measured).Seconds()
	if s.count < usable {
		if s.remember(span{seconds: sinceOnGrid}); s.count == usable {
			guessRefreshes((*[usable]span)(s.frames[:]))
		}
		return 0, false
	}
	g := fitGrid(s.frames[:s.count])
	refreshes, fits := g.snap(sinceOnGrid)
	switch {
	case !fits && s.streak > usable:
		s.stray, s.streak = measured, 0
	case !fits || g.roughness < leastRoughness:
		s.restart(s.wary || s.count < established)
	default:
		s.wary = (s.wary || g.noise > 2*usualNoise) && g.roughness*float64(s.count) < proof
		trusted = !s.wary && s.stray == 0
		s.remember(span{sinceOnGrid, refreshes})
	}
	return Seconds(refreshes * g.period), trusted
}

func (s *smoother) remember(frame span) {
	if s.count == memory {
		s.count = copy(s.frames[:], s.frames[1:])
	}
	s.frames[s.count] = frame
	s.count, s.streak, s.stray = s.count+1, s.streak+1, 0
}

func (s *smoother) restart(wary bool) { s.count, s.streak, s.stray, s.wary = 0, 0, 0, wary }
