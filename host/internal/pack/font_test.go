package pack

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

// Changing a file while keeping its size and time shows whether it is read again.
func TestARescanReadsNoFontAgainNotEvenADamagedOne(t *testing.T) {
	sound := testkit.BlockFont(500, "a").TTF()
	damaged := strings.Repeat("?", len(sound))
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", `game.font("a", { fallback = "b" })`)
	save := func(a, b string, year int) {
		for name, content := range testkit.Files("assets/a.ttf", a, "assets/b.otf", b) {
			testkit.Write(t, filepath.Join(dir, name), string(content))
			testkit.Must(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)))
		}
	}
	r := newReader(Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: dir}})
	want := func(usable, refused string) {
		t.Helper()
		scripts := r.read(observeNothing).Scripts
		if scripts[script.FontFacts.Path(usable)] == nil || !bytes.Contains(scripts[script.FontFacts.ProblemPath(refused)], []byte("damaged")) {
			t.Errorf("got %q", scripts)
		}
	}
	save(sound, damaged, 2001)
	want("a", "b")
	save(damaged, sound, 2001)
	want("a", "b")
	save(damaged, sound, 2002)
	want("b", "a")
}
