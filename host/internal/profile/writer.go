package profile

import "sync"

// writer does jobs in order, on a goroutine that lives only while there are any.
// Its queue has no limit, so adding a job never waits.
type writer struct {
	mutex sync.Mutex
	jobs  []func()
	// done is closed when the goroutine ends. It is nil while there is none.
	done chan struct{}
}

func (w *writer) add(job func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.jobs = append(w.jobs, job)
	if w.done == nil {
		w.done = make(chan struct{})
		go w.run()
	}
}

func (w *writer) run() {
	for job := w.next(); job != nil; job = w.next() {
		job()
	}
}

// next returns nil if there are no more jobs. The goroutine must then end.
func (w *writer) next() func() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.jobs) == 0 {
		close(w.done)
		w.done = nil
		return nil
	}
	job := w.jobs[0]
	w.jobs = w.jobs[1:]
	return job
}

// wait returns once all the jobs are done, with those that they have added.
func (w *writer) wait() {
	w.mutex.Lock()
	done := w.done
	w.mutex.Unlock()
	if done != nil {
		<-done
	}
}
