package identity

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

// The runs in testdata/shared, which a release before game.json wrote. It played Windfall and
// then Cave Hop, each as scripts/ beside the program, and left one score and one unfinished run of each.
const (
	orchardRun = "runs/000002-game.replay"
	caveRun    = "runs/000004-game.replay"
)

// player is someone whose files are a copy of testdata/shared.
type player struct {
	t   *testing.T
	dir string
}

func newPlayer(t *testing.T) player { return player{t, copyOf(t, "testdata/shared")} }

func copyOf(t *testing.T, source string) string {
	dir := filepath.Join(t.TempDir(), "scripts")
	testkit.Must(t, os.CopyFS(dir, os.DirFS(source)))
	return dir
}

// released returns a copy of some rules that were written for the release, with more files.
func released(t *testing.T, name string, pathsAndContents ...string) string {
	return testkit.WriteAll(t, copyOf(t, filepath.Join(testkit.Repository(), "host/testdata/released", name)), pathsAndContents...)
}

// find opens rules as those beside the program, and choose as those that --scripts names.
func (p player) find(rules string) Identity { return p.open(Launch{Rules: pack.Folder{Dir: rules}}) }

func (p player) choose(rules string, mods ...string) Identity {
	return p.open(Launch{Rules: pack.Folder{Dir: rules}, Chosen: rules, Mods: mods})
}

func (p player) open(launch Launch) Identity {
	launch.ProfileDir = p.dir
	launch.Embedded = os.DirFS(testkit.Repository())
	id := Of(launch)
	testkit.Must(p.t, id.Inherit())
	return id
}

// refile gives a run of the top folder another origin, as if it had been played with flags.
func (p player) refile(run string, origin profile.Origin) {
	renamed := strings.Replace(run, "game", string(origin), 1)
	testkit.Must(p.t, os.Rename(filepath.Join(p.dir, run), filepath.Join(p.dir, renamed)))
}

func (p player) switchOn(dir string, origin profile.Origin, mod string) {
	files := profile.Inspect(dir)
	files.SwitchMod(origin, filepath.Join(profile.ModsDir(dir), mod), true)
	files.Close()
}

// offer is what a game shows its player. A list is its names with spaces between them.
type offer struct {
	run, scoreModes, mods string
	musicVolume           profile.Percent
}

var (
	nothing      = offer{musicVolume: 80}
	orchardOffer = offer{run: orchardRun, scoreModes: "harvest", musicVolume: 10}
	caveOffer    = offer{run: caveRun, scoreModes: "cave", musicVolume: 10}
)

func (o offer) withMods(mods string) offer {
	o.mods = mods
	return o
}

func (p player) wantOffer(id Identity, want offer) {
	p.t.Helper()
	files := profile.Open(id.Dir)
	defer files.Close()
	got := offer{musicVolume: files.Settings().MusicVolume}
	if path := files.LastRunWhere(id.Origin, func(path string) bool { return !id.IsForeign(path) }); path != "" {
		got.run = path
		content, _ := os.ReadFile(path)
		for _, run := range []string{orchardRun, caveRun} {
			if string(content) == testkit.Read(p.t, "host/internal/identity/testdata/shared/"+run) {
				got.run = run
			}
		}
	}
	var modes, mods []string
	for _, score := range files.ScoresWithout(id.IsForeign) {
		modes = append(modes, score.Mode)
		if files.ReplayOf(score) == "" {
			p.t.Errorf("the score %+v has no replay", score)
		}
	}
	for _, mod := range files.Mods(id.ModsOf) {
		mods = append(mods, filepath.Base(mod))
	}
	got.scoreModes = strings.Join(modes, " ")
	got.mods = strings.Join(mods, " ")
	if got != want {
		p.t.Errorf("the game in %s is offered %+v, want %+v", id.Dir, got, want)
	}
}

func TestGamesThatSharedAProfileEachGetTheirOwnPart(t *testing.T) {
	p := newPlayer(t)
	p.switchOn(p.dir, profile.UsualOrigin, "big_basket.lua")
	p.wantOffer(p.find(released(t, "cavehop")), caveOffer)
	scores, _ := os.ReadFile(filepath.Join(p.dir, "scores.json"))
	if string(scores) != testkit.Read(t, "host/internal/identity/testdata/shared/scores.json") {
		t.Errorf("another game has changed Windfall's scores to %s", scores)
	}
	p.wantOffer(p.find(released(t, "cavehop", "game.json", `{"name": "Cave Hop"}`)), caveOffer)
	p.wantOffer(p.find(filepath.Join(testkit.Repository(), "scripts")), orchardOffer.withMods("big_basket.lua"))
	p.wantOffer(p.find(filepath.Join(testkit.Repository(), "examples/games/bricks")), nothing)
	p.wantOffer(p.find(testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(""))), offer{musicVolume: 10})
}

func TestTheCoreModulesAreThoseOfTheReleaseAndAreStillInUse(t *testing.T) {
	inUse := func(dir string) map[string]bool {
		scripts, err := pack.Folder{Dir: filepath.Join(testkit.Repository(), dir)}.ReadScripts()
		testkit.Must(t, err)
		return modulesInUse(scripts)
	}
	core, then, now := strings.Fields(coreModules), inUse("host/testdata/released/scripts"), inUse("scripts")
	if len(core) != len(then) {
		t.Errorf("there are %d core modules, and the release has %d", len(core), len(then))
	}
	for _, module := range core {
		if !then[module] || !now[module] {
			t.Errorf("%s is not in use in both", module)
		}
	}
	manual.WantLimit(t, "core-modules", len(core))
}

func TestEditedRulesOfTheReleaseAreStillWindfall(t *testing.T) {
	p := newPlayer(t)
	main := testkit.Read(t, "host/testdata/released/scripts/main.lua")
	p.wantOffer(p.find(released(t, "scripts")), orchardOffer)
	p.wantOffer(p.find(released(t, "scripts", "main.lua", "a typo\n"+main, "tuning.lua", "return {}", "mine.lua", "")), orchardOffer)
}

func TestAGameWrittenOverWindfallsFilesIsAnotherGame(t *testing.T) {
	p := newPlayer(t)
	rules := copyOf(t, filepath.Join(testkit.Repository(), "scripts"))
	testkit.WriteAll(t, rules, "main.lua", testkit.Read(t, "host/testdata/released/cavehop/main.lua"))
	id := p.find(rules)
	p.wantOffer(id, caveOffer)
	testkit.WantError(t, id.Warning, "game.json", "a name of its own")
}

func TestAGameKeepsWhatItStoredUnderItsPath(t *testing.T) {
	p := newPlayer(t)
	rules := released(t, "cavehop", "main.lua", testkit.MainLua("-- It has been rewritten since."))
	p.refile(caveRun, profile.OriginOf(rules))
	p.switchOn(p.dir, profile.OriginOf(rules), "bats.lua")
	p.wantOffer(p.choose(rules), caveOffer.withMods("bats.lua"))
}

func TestAGameKeepsTheRunThatItHadAsAMod(t *testing.T) {
	p := newPlayer(t)
	rules := released(t, "cavehop", "main.lua", testkit.MainLua(""))
	p.refile(orchardRun, profile.OriginOf("", rules))
	p.wantOffer(p.choose(rules), offer{run: orchardRun, musicVolume: 10})
}

func TestARunUnderNamedModsIsFoundWhenTheyAreNamedAgain(t *testing.T) {
	p := newPlayer(t)
	rules := released(t, "cavehop")
	p.refile(caveRun, profile.OriginOf(rules, "bats.lua"))
	p.choose(rules)
	p.wantOffer(p.choose(rules, "bats.lua"), caveOffer)
}

func TestAGameKeepsItsFilesWhenItIsNamedAndWhenItMoves(t *testing.T) {
	p := newPlayer(t)
	rules := released(t, "cavehop")
	unnamed := p.choose(rules)
	p.switchOn(unnamed.Dir, unnamed.ModsOf, "bats.lua")

	testkit.WriteAll(t, rules, "game.json", `{"name": "cave"}`)
	p.wantOffer(p.choose(rules), caveOffer.withMods("bats.lua"))
	moved := filepath.Join(t.TempDir(), "elsewhere")
	testkit.Must(t, os.Rename(rules, moved))
	p.wantOffer(p.choose(moved), caveOffer.withMods("bats.lua"))
	p.wantOffer(p.find(moved), caveOffer.withMods("bats.lua"))

	testkit.WriteAll(t, rules, "main.lua", testkit.MainLua(""), "game.json", `{"name": "another game in the old place"}`)
	p.wantOffer(p.choose(rules), nothing)
}

func TestANamedCopyOfWindfallGetsOnlyWhatWasPlayedFromItsFolder(t *testing.T) {
	p := newPlayer(t)
	p.wantOffer(p.find(released(t, "scripts", "game.json", `{"name": "fresh"}`)), nothing)
	played := released(t, "scripts", "game.json", `{"name": "played"}`)
	p.refile(orchardRun, profile.OriginOf(played))
	// The score in the orchard was played with a mod, so its scripts are not the run's.
	p.wantOffer(p.choose(played), offer{run: orchardRun, musicVolume: 10})
}

func TestRulesThatCannotBeReadGetNoProfileUntilTheyAreFixed(t *testing.T) {
	for _, broken := range []string{``, `{"name": "cave" "title": "Cave"}`, `{"title": "Cave"}`, `{"name": "../.."}`} {
		rules := released(t, "scripts", "game.json", broken)
		id := newPlayer(t).find(rules)
		if id.Dir != "" || id.HasChanged() {
			t.Errorf("with %q, the files are in %q", broken, id.Dir)
		}
		testkit.WriteAll(t, rules, "game.json", `{"name": "cave"}`)
		if !id.HasChanged() {
			t.Errorf("the fix of %q goes unnoticed", broken)
		}
	}
}

func TestGamesAreToldFromMods(t *testing.T) {
	game := testkit.MainLua("")
	const withOwnMode = `game.declare { modes = { { name = "mine" } } }
		local plain = init
		function init() if game.mode ~= "mine" then plain() end end
		function update() end
		function snapshot() return {} end`
	const named = `{"name": "x"}`
	for name, c := range map[string]struct {
		files  []string
		isGame bool
	}{
		"a game":                       {[]string{"main.lua", game}, true},
		"a game in scripts":            {[]string{"x/scripts/main.lua", "broken", "x/assets/a.png", ""}, true},
		"a named game with a mistake":  {[]string{"main.lua", "broken", "game.json", named}, true},
		"a game with a manifest":       {[]string{"main.lua", game, "mod.json", "{}"}, false},
		"a mod":                        {[]string{"main.lua", `require "tuning"`}, false},
		"a mod in scripts":             {[]string{"scripts/main.lua", `require "tuning"`}, false},
		"a mod with a mistake":         {[]string{"main.lua", "broken"}, false},
		"a mod with a stray game.json": {[]string{"main.lua", `require "tuning"`, "game.json", named}, false},
		"a mod that could start alone": {[]string{"main.lua", withOwnMode}, false},
		"a mod of assets":              {[]string{"assets/a.png", ""}, false},
	} {
		zip := filepath.Join(t.TempDir(), "it.zip")
		testkit.Write(t, zip, testkit.Zip(t, c.files...))
		for _, path := range []string{zip, testkit.WriteAll(t, t.TempDir(), c.files...)} {
			if got := IsWholeGame(os.DirFS(testkit.Repository()), path); got != c.isGame {
				t.Errorf("%s, at %s: got %v", name, path, got)
			}
		}
	}
}
