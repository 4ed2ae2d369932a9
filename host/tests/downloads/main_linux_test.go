//go:build dist

// Package downloads tries what make dist has built, and what go install gives. Run it with make try-dist.
package downloads

import (
	"testing"

	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) { program.Main(m, nil) }
