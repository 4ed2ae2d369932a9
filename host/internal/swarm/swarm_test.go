package swarm

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"windfall/host/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

// anyNumber often repeats itself, so that columns are uniform for a while.
func anyNumber(t *rapid.T) float64 {
	return rapid.OneOf(rapid.SampledFrom([]float64{0, 0, 0, 1, 7, -3}), rapid.Float64Range(-50, 50)).Draw(t, "number")
}

func anyBody(t *rapid.T) Body {
	body := DefaultBody()
	for _, f := range rapid.SliceOfN(rapid.SampledFrom([]Field{X, Y, VX, VY, Life, R, Tag}), 0, 5).Draw(t, "fields") {
		body[f] = anyNumber(t)
	}
	body[R] = math.Abs(body[R])
	return body
}

func anyArea(t *rapid.T) Area {
	if rapid.Bool().Draw(t, "circle") {
		return Area{X: anyNumber(t), Y: anyNumber(t), R: math.Abs(anyNumber(t))}
	}
	return Area{X: anyNumber(t), Y: anyNumber(t), HalfW: math.Abs(anyNumber(t)), HalfH: math.Abs(anyNumber(t))}
}

func swarmOf(bodies ...Body) *Swarm {
	s := &Swarm{}
	for _, body := range bodies {
		s.Add(body)
	}
	return s
}

func TestASwarmDoesWhatAListOfBodiesWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &Swarm{}
		list := []Body{}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				list = append(list, anyBody(t))
				s.Add(list[len(list)-1])
			},
			"set": func(t *rapid.T) {
				if len(list) > 0 {
					i := rapid.IntRange(0, len(list)-1).Draw(t, "i")
					f := Field(rapid.IntRange(0, int(Life)).Draw(t, "f"))
					value := anyNumber(t)
					list[i][f] = value
					s.Set(i, f, value)
				}
			},
			"move": func(t *rapid.T) {
				const dt = 0.25
				gravity := anyNumber(t)
				s.Move(dt, 0, gravity)
				s.Age(dt)
				for i := range list {
					b := &list[i]
					b[PrevX] = b[X]
					b[PrevY] = b[Y]
					b[VY] = b[VY] + gravity*dt
					b[Life] = b[Life] - dt
					b[X], b[Y] = b[X]+b[VX]*dt, b[Y]+b[VY]*dt
				}
			},
			"cull": func(t *rapid.T) {
				bounds := rapid.Ptr(rapid.Custom(anyArea), true).Draw(t, "bounds")
				before := len(list)
				list = slices.DeleteFunc(list, func(b Body) bool { return b[Life] <= 0 || bounds != nil && !bounds.touches(b[X], b[Y], b[R]) })
				if removed := s.Cull(bounds); removed != before-len(list) {
					t.Fatalf("it removed %d, want %d", removed, before-len(list))
				}
			},
			"within": func(t *rapid.T) {
				area := anyArea(t)
				want := []int(nil)
				for i, b := range list {
					if area.touches(b[X], b[Y], b[R]) {
						want = append(want, i)
					}
				}
				if got := s.Within(area); !slices.Equal(got, want) {
					t.Fatalf("got %v, want %v", got, want)
				}
			},
			"restore": func(t *rapid.T) {
				saved := s.AppendTo(nil)
				var rest []byte
				s, rest = Restore(append(saved, 9), len(list))
				if s == nil || len(rest) != 1 {
					t.Fatalf("it left %v", rest)
				}
				if cut, _ := Restore(saved[:len(saved)-1], len(list)); cut != nil {
					t.Fatal("it took a swarm that is cut short")
				}
			},
			"": func(t *rapid.T) {
				for i, want := range list {
					if s.At(i) != want {
						t.Fatalf("body %d is %v, want %v", i, s.At(i), want)
					}
				}
				var bodies []Body
				for i := range s.Len() {
					bodies = append(bodies, s.At(i))
				}
				if s.Len() != len(list) || !bytes.Equal(s.AppendTo(nil), swarmOf(bodies...).AppendTo(nil)) {
					t.Fatal("its bytes depend on its history")
				}
			},
		})
	})
}

func TestOverlapIsMoreThanMeeting(t *testing.T) {
	box := Area{HalfW: 10, HalfH: 5}
	disc := Area{R: 5}
	for _, c := range []struct {
		area    Area
		x, y, r float64
		want    bool
	}{
		{box, 9.9, -4.9, 0, true}, {box, 10, 0, 0, false}, {box, 12, 0, 2.1, true}, {box, 0, -7, 2, false},
		{box, 13, 9, 5.1, true}, {box, 13, 9, 4.9, false}, {box, math.NaN(), 0, 1, false},
		{disc, 3, 3.9, 0, true}, {disc, 3, 4, 0, false}, {disc, 6, 8, 5.1, true}, {disc, 0, 0, 0, true}, {Area{}, 0, 0, 0, false},
	} {
		if got := c.area.touches(c.x, c.y, c.r); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestPairsAreThoseThatTryingAllWouldFind(t *testing.T) {
	body := rapid.Custom(func(t *rapid.T) Body {
		b := anyBody(t)
		b[X] += rapid.SampledFrom([]float64{0, 0, 0, 0, 0, 0, 1e4, -1e300}).Draw(t, "far")
		b[R] *= rapid.SampledFrom([]float64{0.1, 0.1, 0.1, 1, 1000}).Draw(t, "size")
		return b
	})
	rapid.Check(t, func(t *rapid.T) {
		ours := swarmOf(rapid.SliceOfN(body, 0, 80).Draw(t, "ours")...)
		for _, theirs := range []*Swarm{ours, swarmOf(rapid.SliceOfN(body, 0, 80).Draw(t, "theirs")...)} {
			var got, want [][2]int
			for i, j := range ours.Pairs(theirs, func(int) {}) {
				got = append(got, [2]int{i, j})
			}
			for i := range ours.Len() {
				for _, j := range theirs.Within(Area{X: ours.At(i)[X], Y: ours.At(i)[Y], R: ours.At(i)[R]}) {
					if theirs != ours || j > i {
						want = append(want, [2]int{i, j})
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestPairsLookOnlyNearby(t *testing.T) {
	for name, radii := range map[string][]float64{"alike": {3}, "points": {0}, "mixed": {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 15}} {
		s := swarmOf(Body{X: 1e9}, Body{R: 100 * radii[0]})
		looked := 0
		for i := range 10_000 {
			s.Add(Body{X: float64(i%100) * 13.37, Y: float64(i/100) * 13.37, R: radii[i%len(radii)]})
		}
		for range s.Pairs(s, func(bodies int) { looked += bodies }) {
		}
		if looked > 80*s.Len() {
			t.Errorf("%s: it looked at %d bodies and cells", name, looked)
		}
	}
}

func TestPassingOverAStillAxisChangesNoBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := swarmOf(slices.Repeat([]Body{DefaultBody()}, 40)...)
		position := rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 1, 7})
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) { s.Add(Body{X: position.Draw(t, "x"), Y: position.Draw(t, "y"), Life: 1}) },
			"set": func(t *rapid.T) {
				f := rapid.SampledFrom([]Field{X, Y, PrevX, PrevY, Life}).Draw(t, "f")
				s.Set(rapid.IntRange(0, s.Len()-1).Draw(t, "i"), f, position.Draw(t, "value"))
			},
			"cull": func(*rapid.T) { s.Cull(nil) },
			"move": func(t *rapid.T) {
				dt := rapid.SampledFrom([]float64{1, 1, 1, -1}).Draw(t, "dt")
				gravity := rapid.SampledFrom([]float64{0, 0, 0, 0, 1, -1}).Draw(t, "gravity")
				want := make([]Body, s.Len())
				for i := range want {
					b := s.At(i)
					b[PrevX], b[PrevY] = b[X], b[Y]
					if gravity != 0 {
						b[VY] += gravity * dt
					}
					b[X], b[Y] = b[X]+b[VX]*dt, b[Y]+b[VY]*dt
					want[i] = b
				}
				s.Move(dt, 0, gravity)
				if i, f, differs := s.FirstMismatch(swarmOf(want...)); differs {
					t.Fatalf("%s of body %d is %v, want %v", f.Name(), i, s.At(i)[f], want[i][f])
				}
			},
		})
	})
}

func TestWithinFindsWhatTestingEachBodyWould(t *testing.T) {
	s := &Swarm{}
	for i := range 3*rowsAtOnce + 5 {
		s.Add(Body{X: float64(i % 7), Y: float64(i%11) / 10, R: float64(i%3) / 10})
	}
	for _, area := range []Area{{HalfW: 9, HalfH: 9}, {X: 3, Y: 0.5, HalfW: 2, HalfH: 0.1}, {X: 2, Y: 0.3, R: 0.4}, {Y: 1e300, HalfW: 9, HalfH: 2e300}} {
		var want []int
		for i := range s.Len() {
			if b := s.At(i); area.touches(b[X], b[Y], b[R]) {
				want = append(want, i)
			}
		}
		if got := s.Within(area); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("within %+v are %v, want %v", area, got, want)
		}
	}
}
