package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/identity"
	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

// gameIn makes the app play the rules in a folder, for a player whose files are under top.
func gameIn(rules, top string) func(*Options) {
	return func(o *Options) {
		o.Embedded = os.DirFS(testkit.Repository())
		o.Identity = identity.Of(identity.Launch{ProfileDir: top, Embedded: o.Embedded, Rules: pack.Folder{Dir: rules}})
		o.ProfileDir = o.Identity.Dir
		o.First = editFrom(rules)
	}
}

func editFrom(rules string) Edit {
	sources := pack.Sources{Embedded: os.DirFS(testkit.Repository()), Rules: pack.Folder{Dir: rules}}
	return editOf(sources.Read(), &script.Program{})
}

func (r *rig) saveGameFile(rules, content string) {
	testkit.WriteAll(r.t, rules, pack.GameFile, content)
	r.saves <- editFrom(rules)
	r.frame(0)
}

func TestATitleChangesAtOnceAndANameAtTheNextLaunch(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(""), pack.GameFile, `{"name": "cave"}`)
	r := newRig(t, "", onTitle, gameIn(rules, t.TempDir()))
	r.wantOverlay("cave")
	r.saveGameFile(rules, `{"name": "cave", "title": "100%s Cave", "version": "1.2"}`)
	r.wantOverlay("100%s Cave 1.2")
	r.saveGameFile(rules, `{"name": }`)
	r.wantOverlay("game.json:1", "The old rules play on")
	if r.window.Title != "100%s Cave" {
		t.Errorf("the window's title is %q", r.window.Title)
	}
	r.saveGameFile(rules, `{"name": "mine"}`)
	r.wantOverlay("next launch")
	if r.Successor() != nil || r.ShownError() != nil {
		t.Errorf("it ends for %v, or shows %v", r.Successor(), r.ShownError())
	}
}

func TestAGameIsOpenedAfreshOnceItsGameFileIsFixed(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(""), pack.GameFile, `{`)
	r := newRig(t, "", gameIn(rules, t.TempDir()))
	r.wantOverlay("game.json:1", "Save a fix")
	r.saveGameFile(rules, `{"name": "cave"}`)
	if next := r.Successor(); next == nil || next.Path != "" || !r.session.Ended() || r.session.Run() != nil {
		t.Errorf("the successor is %v", next)
	}
}

func TestWindfallOffersNothingThatAnotherGameLeftInItsFolder(t *testing.T) {
	top := filepath.Join(t.TempDir(), "windfall")
	testkit.Must(t, os.CopyFS(top, os.DirFS("../identity/testdata/shared")))
	r := newRig(t, "", onTitle, gameIn(filepath.Join(testkit.Repository(), "scripts"), top))
	r.wantOverlay("Harvest, at 0:02")
	r.choose("Scores")
	for range 4 {
		r.mark("Mode", input.KeyRight)
		if strings.Contains(strings.ToLower(r.overlayText()), "cave") {
			t.Errorf("the scores show:\n%s", r.overlayText())
		}
	}
}

func TestAGameThatIsGivenAsAModIsPlayed(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"mods/cave.zip", testkit.Zip(t, "cave/main.lua", testkit.MainLua("")),
		"broken.zip", testkit.Zip(t, "main.lua", testkit.MainLua(""), pack.GameFile, "{"))
	game := filepath.Join(dir, "mods", "cave.zip")
	for way, give := range map[string]func(*rig){
		"dropped": func(r *rig) { r.drop(game) },
		"chosen": func(r *rig) {
			r.frame(0, input.KeyEscape)
			r.choose("Mods", "cave")
		},
	} {
		r := newRig(t, "", moddedIn(dir))
		r.drop(filepath.Join(dir, "broken.zip"))
		r.wantOverlay("the game cannot be read: game.json:1")
		give(r)
		if next := r.Successor(); next == nil || next.Path != game || len(r.profile.Mods(r.options.ModsOf)) > 0 {
			t.Errorf("%s: the successor is %v, and the mods are %v", way, next, r.profile.Mods(r.options.ModsOf))
		}
	}
}
