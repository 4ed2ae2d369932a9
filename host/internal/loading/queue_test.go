package loading

import (
	"slices"
	"testing"
	"time"
)

func TestLargeJobsAreCollectedAFewAtATimeAndHoldUpNoSmallOne(t *testing.T) {
	q := NewQueue()
	defer q.Close()
	var jobs []*Job
	var collected []int
	for i, bytes := range []int64{collectBytes / 2, collectBytes / 2, collectBytes / 2, 100} {
		jobs = append(jobs, q.Start(func() int64 { return bytes }, func() func() {
			return func() { collected = append(collected, i) }
		}))
	}
	if !Wait(jobs, time.Hour) {
		t.Fatal("the jobs did not finish")
	}
	for _, want := range [][]int{{0, 1, 3}, {2}} {
		collected = nil
		q.Collect()
		if !slices.Equal(collected, want) {
			t.Errorf("collected %v, want %v", collected, want)
		}
	}
	if !q.IsEmpty() {
		t.Error("a job is left")
	}
}
