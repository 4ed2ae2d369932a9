package desktop

import (
	"bytes"
	"sync"
)

// Output is what a program has printed. It can be read while it is written.
type Output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}

// Len returns the number of bytes so far.
func (o *Output) Len() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Len()
}

// Reset forgets all that was printed.
func (o *Output) Reset() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.buffer.Reset()
}

// Tail returns at most the last n bytes.
func (o *Output) Tail(n int) string {
	all := o.String()
	return all[max(len(all)-n, 0):]
}
