package vm

import "time"

// budget counts instructions. It poses as a context, because gopher-lua asks
// its context for Done before each instruction. Unlike a timeout, a count
// stops a script at the same point on every machine.
type budget struct {
	spent, limit int64
	// exhausted does not return: it raises a Lua error.
	exhausted func()
}

func (b *budget) allow(instructions int64) { b.limit = b.spent + instructions }

func (b *budget) Done() <-chan struct{} {
	if b.spent++; b.spent > b.limit {
		b.exhausted()
	}
	return nil
}

func (*budget) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*budget) Err() error                  { return nil }
func (*budget) Value(any) any               { return nil }
