package loop

import "time"

const (
	// A grid is fitted to at least minFrames, and to at most the last maxFrames.
	minFrames = 12
	maxFrames = 128
	// A grid that breaks before this many frames may have been chance.
	establishedFrames = 64
	// repaidShare is the share of the debt that each frame makes good.
	repaidShare = 0.01
	// A grid whose residuals are less rough than this is following frames that really vary.
	minRoughness = 0.6
	// A grid is proven once its roughness × its frames reaches this. Frames that really vary almost never do.
	proofThreshold = 150
	// longestSmoothed keeps the sums in range.
	longestSmoothed = time.Minute
)

// smoother takes the noise out of frame times. A display shows frames on the
// grid of its refreshes, so while the timestamps fit a grid, each frame is taken
// to last a whole number of its periods. Otherwise time passes as measured.
type smoother struct {
	// frames[:count] are those since the grid began, oldest first.
	frames [maxFrames]sample
	count  int
	// needsProof is set after a grid that did not last, or by unusual noise.
	// A grid must then prove itself before it is used.
	needsProof bool
	// stray is a frame that ended off the grid, as after a late wake-up. The next may make up for it.
	stray time.Duration
	// framesOnGrid counts the frames on the grid since the last stray one.
	framesOnGrid int
	// debt is the measured time that has not been passed on.
	debt, maxDebt time.Duration
}

func (s *smoother) smooth(measured time.Duration) time.Duration {
	snapped, trusted := s.follow(measured)
	if !trusted {
		return measured
	}
	owed := s.debt + measured
	debt := time.Duration(float64(owed-snapped) * (1 - repaidShare))
	debt = min(max(debt, -s.maxDebt), s.maxDebt)
	s.debt = min(debt, owed) // A frame's time must not be negative.
	return owed - s.debt
}

// follow learns from a frame, and returns its length on the grid if that can be trusted.
func (s *smoother) follow(measured time.Duration) (snapped time.Duration, trusted bool) {
	if measured == 0 || measured > longestSmoothed {
		s.restart(s.needsProof)
		return 0, false
	}
	sinceOnGrid := (s.stray + measured).Seconds()
	if s.count < minFrames {
		s.remember(sample{seconds: sinceOnGrid})
		if s.count == minFrames {
			guessRefreshes((*[minFrames]sample)(s.frames[:]))
		}
		return 0, false
	}
	g := fitGrid(s.frames[:s.count])
	refreshes, fits := g.snap(sinceOnGrid)
	switch {
	case !fits && s.framesOnGrid > minFrames:
		s.stray = measured
		s.framesOnGrid = 0
	case !fits || g.roughness < minRoughness:
		s.restart(s.needsProof || s.count < establishedFrames)
	default:
		isNoisy := g.noise > 2*usualNoise
		isProven := g.roughness*float64(s.count) >= proofThreshold
		s.needsProof = (s.needsProof || isNoisy) && !isProven
		trusted = !s.needsProof && s.stray == 0
		s.remember(sample{sinceOnGrid, refreshes})
	}
	return Seconds(refreshes * g.period), trusted
}

func (s *smoother) remember(frame sample) {
	if s.count == maxFrames {
		s.count = copy(s.frames[:], s.frames[1:])
	}
	s.frames[s.count] = frame
	s.count++
	s.framesOnGrid++
	s.stray = 0
}

// restart forgets the grid, and keeps the debt.
func (s *smoother) restart(needsProof bool) {
	s.count = 0
	s.framesOnGrid = 0
	s.stray = 0
	s.needsProof = needsProof
}
