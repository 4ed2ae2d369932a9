package host

import (
	"fmt"
	"time"
)

// progressMeter rewrites one line of a terminal, and writes nothing to anything else.
type progressMeter struct {
	env     *environment
	shownAt time.Time
	width   int
}

func (m *progressMeter) show(format string, numbers ...any) {
	if m.env.onTerminal && time.Since(m.shownAt) >= 100*time.Millisecond {
		line := fmt.Sprintf(format, numbers...)
		m.shownAt = time.Now()
		m.width = len(line)
		fmt.Fprint(m.env.stderr, "\r", line)
	}
}

func (m *progressMeter) clear() {
	if m.width > 0 {
		fmt.Fprintf(m.env.stderr, "\r%*s\r", m.width, "")
	}
}
