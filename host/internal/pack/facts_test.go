package pack

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// factsRig derives from a sprite its first byte and its sidecar, and counts how often it does.
type factsRig struct {
	t       *testing.T
	dir     string
	reader  *reader
	derived int
	writes  time.Duration
}

func newFactsRig(t *testing.T, main string) *factsRig {
	r := &factsRig{t: t, dir: t.TempDir()}
	r.reader = newReader(Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: r.dir}})
	r.reader.attacher.kinds = []factKind{{script.SpriteFacts, "sprite", Sprites, func(assets Assets, name string) ([]byte, error) {
		r.derived++
		_, picture, _ := assets.read(Sprites, name)
		_, sidecar, err := assets.sidecar(name)
		return append(picture[:1], sidecar...), err
	}}}
	r.write("main.lua", main)
	r.write("assets/Hero@2x.png", "1 red")
	return r
}

// write dates the file back, so that its stamp is trusted.
func (r *factsRig) write(name, content string) {
	r.writes += time.Second
	when := time.Now().Add(r.writes - time.Hour)
	testkit.Write(r.t, filepath.Join(r.dir, name), content)
	testkit.Must(r.t, os.Chtimes(filepath.Join(r.dir, name), when, when))
}

func (r *factsRig) program() *script.Program {
	reading := r.reader.read(observeNothing)
	testkit.Must(r.t, reading.Err)
	return vm.Compile(reading.Scripts)
}

func TestFactsChangeTheProgramOnlyWhenTheyChange(t *testing.T) {
	r := newFactsRig(t, `game.sprite("HERO")`)
	first := r.program()
	r.write("assets/other.png", "2")
	if changes := r.program().Changes(first); len(changes) > 0 || r.derived != 1 {
		t.Errorf("another sprite changed %v, after %d derivations", changes, r.derived)
	}
	r.write("assets/Hero@2x.png", "1 blue")
	if changes := r.program().Changes(first); len(changes) > 0 || r.derived != 2 {
		t.Errorf("repainting changed %v, after %d derivations", changes, r.derived)
	}
	r.write("assets/hero@2x.json", " tags")
	last := r.program()
	if got := string(last.Attachment(script.SpriteFacts, "Hero").Content); got != "1 tags" {
		t.Errorf("the facts are %q", got)
	}
	if !slices.Equal(last.Changes(first), []string{"the sprite hero"}) || last.CodeFingerprint() == first.CodeFingerprint() {
		t.Errorf("a sidecar changed %v, or kept the score table", last.Changes(first))
	}
}

func TestAComputedNameGetsEveryAssetButKeepsItsScoreTable(t *testing.T) {
	r := newFactsRig(t, `for _, name in ipairs { "hero" } do game.sprite(name) end`)
	first := r.program()
	r.write("assets/other.png", "2")
	second := r.program()
	if second.Attachment(script.SpriteFacts, "other") == nil || second.CodeFingerprint() != first.CodeFingerprint() {
		t.Error("another sprite is missing, or changed the score table")
	}
	r.write("assets/Hero@2x.png", "3 larger")
	if r.program().CodeFingerprint() == first.CodeFingerprint() {
		t.Error("the facts of a sprite that the script names kept the score table")
	}
}
