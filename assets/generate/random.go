package main

import "math/rand/v2"

// random is seeded for each picture and sound, so that a change to one leaves the others as they were.
type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func (r random) between(low, high float64) float64 { return low + (high-low)*r.Float64() }
