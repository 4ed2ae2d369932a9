// Package pool does a list of jobs, a few at a time.
package pool

// Each calls do for each number below count, on at most atOnce goroutines. Progress,
// unless it is nil, hears on the caller's goroutine how many are done so far.
func Each(count, atOnce int, do func(i int), progress func(done, total int)) {
	finished, started := make(chan struct{}), 0
	for done := range count {
		for ; started < min(done+atOnce, count); started++ {
			go func(i int) {
				do(i)
				finished <- struct{}{}
			}(started)
		}
		if progress != nil {
			progress(done, count)
		}
		<-finished
	}
}
