package script

import (
	"sync"
	"sync/atomic"
	"time"
)

// Notes hold what has been worked out from a program, so that it is done once and freed with the program.
type Notes struct {
	once   sync.Once
	value  any
	isBusy atomic.Bool
}

// Notes returns the program's own. Any goroutine may use them.
func (p *Program) Notes() *Notes { return &p.notes }

// Get returns what the first call's work gave, and waits for that if it must.
func (n *Notes) Get(work func() any) any {
	n.once.Do(func() { n.value = work() })
	return n.value
}

// Begin does the work on another goroutine after a delay, unless Get has done it by then.
// Cancel drops the work if it has not begun, and then only Get will do it.
func (n *Notes) Begin(delay time.Duration, work func() any) (cancel func()) {
	n.isBusy.Store(true)
	timer := time.AfterFunc(delay, func() {
		n.Get(work)
		n.isBusy.Store(false)
	})
	return func() { timer.Stop() }
}

// IsBusy reports whether the work that Begin was given is still to finish.
func (n *Notes) IsBusy() bool { return n.isBusy.Load() }
