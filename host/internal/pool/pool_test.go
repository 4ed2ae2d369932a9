package pool

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachJobIsDoneOnceAndOnlySoManyAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, starts := time.Now(), make([]time.Duration, 5)
		var heard []int
		Each(len(starts), 2, func(i int) {
			starts[i] = time.Since(began)
			time.Sleep(time.Duration(i + 1))
		}, func(done, _ int) { heard = append(heard, done) })
		if !slices.Equal(starts, []time.Duration{0, 0, 1, 2, 4}) || time.Since(began) != 9 || !slices.Equal(heard, []int{0, 1, 2, 3, 4}) {
			t.Errorf("they began at %v and ended at %v, and progress heard %v", starts, time.Since(began), heard)
		}
	})
}
