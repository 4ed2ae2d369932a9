// Package bench measures the figures in docs/dev/performance.md. Run it with make bench.
package bench

import (
	"testing"

	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) {
	program.Main(m, map[string]func(){"play-lockstep": playInLockstep, "play-bare": playBare})
}
