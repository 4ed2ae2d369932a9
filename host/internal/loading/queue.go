// Package loading reads assets away from the frame's goroutine, and bounds the warnings about those that fail.
package loading

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// LargeJob is the fewest bytes that make a job a large one. A small job never waits for a large one.
const LargeJob = 2 << 20

// Jobs hold their memory until they are collected, and the scripts' limit on memory counts it too.
const (
	smallLaneBytes = 32 << 20
	largeLaneBytes = 64 << 20
)

// Collect leaves the large jobs past this many bytes for its next call, since each ends in an upload that holds the frame up.
const collectBytes = 24 << 20

// Queue runs jobs on other goroutines, and hands their results to the one goroutine that uses it.
type Queue struct {
	small, large lane
	// jobs are those that are not collected yet, oldest first.
	jobs    []*Job
	running sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelFunc
}

// lane bounds the jobs that run at once, and the bytes of those that have begun and are not collected.
type lane struct {
	workers, memory *semaphore.Weighted
	capacity        int64
}

func newLane(capacity int64) lane {
	// If every core were busy, the frame would wait its turn after each long call of the graphics driver.
	workers := min(max(runtime.GOMAXPROCS(0)-1, 1), 4)
	return lane{semaphore.NewWeighted(int64(workers)), semaphore.NewWeighted(capacity), capacity}
}

// Job is work that has been started.
type Job struct {
	done   chan struct{}
	bytes  int64
	finish func()
}

// NewQueue returns an empty queue.
func NewQueue() *Queue {
	ctx, cancel := context.WithCancel(context.Background())
	return &Queue{small: newLane(smallLaneBytes), large: newLane(largeLaneBytes), ctx: ctx, cancel: cancel}
}

// Start calls size and then load on another goroutine. Size says about how many bytes
// load will need. Load returns a function, which Collect calls to take the result.
func (q *Queue) Start(size func() int64, load func() (finish func())) *Job {
	job := &Job{done: make(chan struct{}), finish: func() {}}
	q.jobs = append(q.jobs, job)
	q.running.Go(func() {
		defer close(job.done)
		q.work(q.small, func() { job.bytes = size() })
		lane := q.small
		if job.bytes >= LargeJob {
			lane = q.large
		}
		// A job that is larger than its lane has the lane to itself.
		bytes := min(job.bytes, lane.capacity)
		if lane.memory.Acquire(q.ctx, bytes) != nil {
			return
		}
		q.work(lane, func() {
			finish := load()
			job.finish = func() {
				finish()
				lane.memory.Release(bytes)
			}
		})
	})
	return job
}

// work calls do once a worker is free, unless the queue is closed first.
func (q *Queue) work(l lane, do func()) {
	if l.workers.Acquire(q.ctx, 1) == nil {
		defer l.workers.Release(1)
		do()
	}
}

func (j *Job) isDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// Wait returns once the jobs are done, or the time is up. It reports whether they are done.
func Wait(jobs []*Job, limit time.Duration) bool {
	timeUp := time.After(limit)
	for _, job := range jobs {
		select {
		case <-job.done:
		case <-timeUp:
			return false
		}
	}
	return true
}

// Collect takes the results of the jobs that are done, oldest first, and reports whether there were any.
func (q *Queue) Collect() bool {
	var done []*Job
	var bytes int64
	q.jobs = slices.DeleteFunc(q.jobs, func(job *Job) bool {
		if !job.isDone() || (job.bytes >= LargeJob && bytes >= collectBytes) {
			return false
		}
		bytes += job.bytes
		done = append(done, job)
		return true
	})
	for _, job := range done {
		job.finish()
		job.finish = nil // Whoever still has the job must not keep its result in memory.
	}
	return len(done) > 0
}

// IsEmpty reports whether every job has been collected.
func (q *Queue) IsEmpty() bool { return len(q.jobs) == 0 }

// Close drops the jobs that have not begun, and waits for the others.
func (q *Queue) Close() {
	q.cancel()
	q.running.Wait()
}
