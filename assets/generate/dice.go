package main

import "math/rand/v2"

// dice gives each picture and sound its own repeatable scatter.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
