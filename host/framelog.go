package host

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"time"

	"windfall/loop"
)

// frameLog writes a CSV row for each frame. A nil one writes nothing.
type frameLog struct {
	file   *os.File
	writer *bufio.Writer
	// unflushed is the frame time in the buffer. Flushing by time lets the log
	// be followed, and survive a kill.
	unflushed time.Duration
}

func createFrameLog(path string) (*frameLog, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write the frame log: %w", err)
	}
	log := &frameLog{file: file, writer: bufio.NewWriter(file)}
	fmt.Fprintln(log.writer, "elapsed_ms,steps,alpha")
	return log, nil
}

// add writes a row. A bufio.Writer keeps its first error, so close reports any that happens here.
func (l *frameLog) add(frame loop.Frame) {
	if l == nil {
		return
	}
	// Nine places hold alpha exactly, so it never rounds up to 1.
	fmt.Fprintf(l.writer, "%d.%06d,%d,%.9f\n", frame.Measured/time.Millisecond, frame.Measured%time.Millisecond, frame.Steps, frame.Alpha)
	l.unflushed += frame.Elapsed
	if l.unflushed >= time.Second/4 {
		l.unflushed = 0
		_ = l.writer.Flush()
	}
}

func (l *frameLog) close() error {
	if l == nil {
		return nil
	}
	if err := errors.Join(l.writer.Flush(), l.file.Close()); err != nil {
		return fmt.Errorf("cannot write the frame log: %w", err)
	}
	return nil
}
