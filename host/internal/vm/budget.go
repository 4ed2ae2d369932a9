package vm

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// budget bounds one call from the host. It counts instructions, which stops a
// script at the same point on every machine. One instruction can take long or
// take much memory, so a timer also has the clock and the heap checked.
type budget struct {
	spent, limit int64
	// Each instruction after fastUntil takes the slow way. That is the limit, or 0 while there is a hook.
	fastUntil int64
	// hookSlowdown is how many times slower the hook may make a script, or 0 if there is none.
	hookSlowdown time.Duration

	// alarm is set by timer. It is allocated apart from the VM, so that a pending timer keeps no VM alive.
	alarm *atomic.Bool
	timer *time.Timer

	timeLimit, elapsed time.Duration
	lastCheck          time.Time
}

const (
	alarmInterval = 5 * time.Millisecond
	// A longer gap between checks means that the process was suspended.
	longestGap = 500 * time.Millisecond
	// The heap may hold this much garbage before a collection tells what is live.
	garbageAllowance = 96 << 20
	mostLiveBytes    = maxLiveHeap + hostHeap + HeapBallast
)

func newBudget() budget {
	alarm := new(atomic.Bool)
	return budget{
		alarm:     alarm,
		timer:     time.AfterFunc(alarmInterval, func() { alarm.Store(true) }),
		timeLimit: slowdown * maxCallTime,
	}
}

func (b *budget) reset() {
	b.limit = b.spent + maxInstructions
	b.allowForHook(b.hookSlowdown)
	b.elapsed = 0
	b.lastCheck = time.Now()
}

func (b *budget) allowForHook(slowdown time.Duration) {
	b.hookSlowdown = slowdown
	b.fastUntil = b.limit
	if slowdown != 0 {
		b.fastUntil = 0
	}
}

// Spend counts work that Go does for a script, in instructions. Use it inside Protect.
func (m *VM) Spend(instructions int) {
	m.budget.spent += int64(instructions)
	if m.budget.spent > m.budget.limit || m.budget.alarm.Load() {
		m.checkBudget()
	}
}

// SpendInsteadOf is Spend for a shortcut. The instructions that it skips still count towards the
// limit, so that a restored run, which has no shortcuts yet, meets the limit where the first run did.
func (m *VM) SpendInsteadOf(instructions int, skipped int64) {
	b := &m.budget
	b.limit += int64(instructions) - skipped
	b.allowForHook(b.hookSlowdown)
	m.Spend(instructions)
}

// Instructions returns the number of instructions that this VM has run.
func (m *VM) Instructions() int64 { return m.budget.spent }

// SetTimeLimit changes how long one call from the host may take.
func (m *VM) SetTimeLimit(limit time.Duration) { m.budget.timeLimit = limit }

func (m *VM) checkBudget() {
	b := &m.budget
	if b.spent > b.limit {
		m.Abort("ran more than %d million instructions at once; is this an endless loop?", maxInstructions/1_000_000)
	}
	b.alarm.Store(false)
	b.timer.Reset(alarmInterval)
	now := time.Now()
	// A hook must not stop a script that runs in time without it.
	b.elapsed += min(now.Sub(b.lastCheck), longestGap) / max(b.hookSlowdown, 1)
	b.lastCheck = now
	if heapIsFull(b.timeLimit - b.elapsed) {
		m.Abort("the scripts use more than %d MiB of memory; does a table grow without end?", maxLiveHeap>>20)
	}
	if b.elapsed > b.timeLimit {
		m.Abort("ran for more than %g seconds at once; is this an endless loop?", b.timeLimit.Seconds())
	}
}

// heapIsFull may need a collection, which can outlast the call's time. If so, it
// counts the garbage too.
func heapIsFull(timeLeft time.Duration) bool {
	if heapBytes() <= mostLiveBytes+garbageAllowance {
		return false
	}
	collected := make(chan struct{})
	go func() {
		runtime.GC()
		close(collected)
	}()
	select {
	case <-collected:
	case <-time.After(timeLeft):
	}
	return heapBytes() > mostLiveBytes
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// spendOnString pays for a string. Call it before the string is built.
func (m *VM) spendOnString(length int) {
	m.checkStringLength(length)
	m.Spend(length / 128)
}

func (m *VM) checkStringLength(length int) {
	if length > maxStringLength {
		m.Abort("a string would be longer than %d MiB", maxStringLength>>20)
	}
}
