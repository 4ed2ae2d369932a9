package window

import (
	"path/filepath"
	"testing"

	"windfall/host/tests/internal/desktop"
)

func TestAnExportedGamePlaysWithoutItsSourceBesideWindfall(t *testing.T) {
	d := desktop.New(t)
	out := d.ExportPlatformer("windfall")
	d.WantExportedPlatformer(d.Config, filepath.Join(out, "acorn-hop", "acorn-hop"))
}
