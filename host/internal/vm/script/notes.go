package script

import (
	"sync"
	"sync/atomic"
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

// Begin does the work on another goroutine.
func (n *Notes) Begin(work func() any) {
	n.isBusy.Store(true)
	go func() {
		n.Get(work)
		n.isBusy.Store(false)
	}()
}

// IsBusy reports whether Get would wait for the work that Begin began.
func (n *Notes) IsBusy() bool { return n.isBusy.Load() }
