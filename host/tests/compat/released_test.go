package compat

import (
	"os"
	"path/filepath"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// The files in testdata/released were written against a release. Neither they nor these hashes may ever change.
func TestScriptsOfTheReleaseGiveTheSameRuns(t *testing.T) {
	released := fixture("released")
	for name, c := range map[string]struct {
		game  string
		mods  []string
		bot   bool
		ticks int
		hash  string
	}{
		"the rules":           {game: "scripts", bot: true, ticks: 11516, hash: "622989d03ef60c20"},
		"the rules with mods": {game: "scripts", mods: []string{"crow", "options"}, bot: true, ticks: 12441, hash: "c3ad2463f340e96b"},
		"another game":        {game: "cavehop", ticks: 600, hash: "b2eff3fc10b5873b"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sources := pack.Sources{Embedded: os.DirFS(testkit.Repository()), Rules: pack.Folder{Dir: filepath.Join(released, c.game)}}
			for _, mod := range c.mods {
				sources.Named = append(sources.Named, filepath.Join(released, mod))
			}
			reading := sources.Read()
			testkit.Must(t, reading.Err)
			g := gametest.Start(t, reading.Scripts, 1, gametest.Options{Bot: c.bot})
			g.Step(c.ticks)
			if got := g.Summary(); got.Ticks != c.ticks || got.Hash != c.hash {
				t.Errorf("after %d ticks the hash is %s, want %s after %d", got.Ticks, got.Hash, c.hash, c.ticks)
			}
		})
	}
}
