package pack

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/sheet"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
)

// sourcesIn has empty rules, and names the mods at some paths under dir.
func sourcesIn(dir string, mods ...string) Sources {
	embedded := fstest.MapFS{"scripts/main.lua": {}}
	s := Sources{Embedded: embedded, Rules: Builtin(embedded, "scripts")}
	for _, mod := range mods {
		s.Named = append(s.Named, ModPath(filepath.Join(dir, mod)))
	}
	return s
}

func orderOf(t *testing.T, reading Reading) string {
	t.Helper()
	testkit.Must(t, reading.Err)
	return strings.Join(vm.Compile(reading.Scripts).Mods(), " ")
}

func TestAModIsTheSameHoweverItIsPacked(t *testing.T) {
	picture := pngOf(t, 3, 3)
	under := func(top, slash string) (entries []string) {
		for _, file := range [][2]string{{"main.lua", "a"}, {"lib/util.lua", "b"}, {"assets/plum.png", picture}, {".types/x.lua", "c"}} {
			entries = append(entries, strings.ReplaceAll(top+file[0], "/", slash), file[1])
		}
		return entries
	}
	for name, files := range map[string][]string{
		"plums":          under("plums/", "/"),
		"unzipped twice": under("unzipped twice/plums/", "/"),
		"plums.zip":      {"plums.zip", testkit.Zip(t, under("", "/")...)},
		"Plums (1).ZIP":  {"Plums (1).ZIP", testkit.Zip(t, under("plums/", "/")...)},
		"windows.zip":    {"windows.zip", testkit.Zip(t, append(under("plums/", `\`), "READ ME.txt", "", "plums\\caf\x82.txt", "")...)},
		"tar/plums.zip":  {"tar/plums.zip", testkit.Zip(t, append(under("./", "/"), "./", "", "./lib/", "")...)},
		"tar.zip":        {"tar.zip", testkit.Zip(t, append(under("./plums/", "/"), "./", "", "./plums/", "")...)},
		"root.zip":       {"root.zip", testkit.Zip(t, append(under("plums/", "/"), "/", "")...)},
		"mac.zip":        {"mac.zip", testkit.Zip(t, append(under("plums/", "/"), "__MACOSX/plums/._main.lua", "x", ".DS_Store", "")...)},
	} {
		reading := sourcesIn(testkit.WriteAll(t, t.TempDir(), files...), name).Read()
		want := testkit.Files("main.lua", "", "[mods]", "[plums] main.lua\n", "[plums] main.lua", "a", "[plums] lib/util.lua", "b")
		if _, _, err := reading.Assets.Sprite("plum"); err != nil || !maps.EqualFunc(reading.Scripts, want, slices.Equal) {
			t.Errorf("%s: got %q, %v and %v", name, reading.Scripts, reading.Err, err)
		}
	}
}

func TestAModNeedsNoManifestNoMainAndNoScript(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"lone.zip", testkit.Zip(t, "fast.lua", ""), "a [b]: 100%.LUA", "", "rules.lua", "", "skin/ASSETS/Apple.PNG", pngOf(t, 7, 7),
		"shouted/MAIN.LUA", "", "shouted/util.lua", "", "shouted/MOD.JSON", "\xEF\xBB\xBF{\r\n\"Name\": \"Loud\"\r\n}")
	reading := sourcesIn(dir, "lone.zip", "a [b]: 100%.LUA", "rules.lua", "skin", "shouted/MAIN.LUA", "shouted").Read()
	if got := orderOf(t, reading); got != "lone a _b__ 100% rules_mod Loud" {
		t.Errorf("the mods with scripts are %q", got)
	}
	if _, mod := reading.Assets.Origin(Sprites, "apple"); mod != "skin" {
		t.Errorf("the apple is from %q", mod)
	}
}

func TestABadModIsRefusedByName(t *testing.T) {
	whole := testkit.Zip(t, "main.lua", strings.Repeat("x", 500))
	var tooMany []string
	for i := range MaxFiles + 1 {
		tooMany = append(tooMany, fmt.Sprint(i), "")
	}
	manifest := func(content string) []string { return []string{"m/mod.json", content} }
	for want, files := range map[string][]string{
		"does not exist":                {"other", ""},
		"a .lua file, a folder or a":    {"m.rar", ""},
		"it has no main.lua":            {"m/notes.txt", ""},
		"but no main.lua":               {"m/a.lua", "", "m/b.lua", ""},
		"is damaged or cut short":       {"m.zip", whole[:len(whole)-9]},
		"not a zip, but 7Z":             {"m.zip", "7z\xBC\xAF\x27\x1C\x00\x04"},
		"cannot read main.lua":          {"m.zip", whole[:40] + "\xFF\xFF" + whole[42:]},
		`"../x.lua", which leads out`:   {"m.zip", testkit.Zip(t, "main.lua", "", "../x.lua", "")},
		`x.lua", which leads out`:       {"m.zip", testkit.Zip(t, `m\..\..\x.lua`, "")},
		`"/main.lua", which leads out`:  {"m.zip", testkit.Zip(t, "/main.lua", "")},
		"more than 10000 files":         {"m.zip", testkit.Zip(t, tooMany...)},
		"main.lua is larger than 4 MiB": {"m.zip", testkit.Zip(t, "main.lua", strings.Repeat(" ", maxScriptBytes+1))},
		"mod.json:3: invalid character": manifest("{ /* a\nb */ \"name\": \"m\"\n\"about\": \"\" }"),
		"the name is not valid UTF-8":   manifest("{\"name\": \"caf\xe9\"}"),
		"mod.json:1: unexpected end":    manifest(""),
		"must hold an object":           manifest("[]"),
		"version must be a string":      manifest(`{"version": 1}`),
		`but it is "one"`:               manifest(`{"version": "one"}`),
		"needs must be a list":          manifest(`{"needs": "x"}`),
		`but one is "x > 1"`:            manifest(`{"needs": ["x > 1"]}`),
		"a name is 1 to 64 characters":  manifest(`{"name": "../x"}`),
	} {
		top, _, _ := strings.Cut(strings.Replace(files[0], "other", "m", 1), "/")
		testkit.WantError(t, sourcesIn(testkit.WriteAll(t, t.TempDir(), files...), top).Read().Err, "the mod ", top, want)
	}
}

func TestNothingIsReadThroughALinkOutOfAMod(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "out/x.lua", "secret", "out/x.png", pngOf(t, 1, 1), "out/mod.json", "{}")
	for i, c := range [][2]string{{"x.lua", "../out/x.lua"}, {"assets", filepath.Join(dir, "out")}, {"mod.json", "../out/mod.json"}} {
		mod := fmt.Sprint("m", i)
		testkit.WriteAll(t, dir, mod+"/main.lua", "")
		testkit.Must(t, os.Symlink(c[1], filepath.Join(dir, mod, c[0])))
		testkit.WantError(t, sourcesIn(dir, mod).Read().Err, "the mod "+mod, c[0], "must stay inside")
	}

	testkit.WriteAll(t, dir, "skin/assets/y.png", pngOf(t, 1, 1))
	testkit.Must(t, os.Symlink("../../out/x.png", filepath.Join(dir, "skin/assets/x.png")))
	assets := sourcesIn(dir, "skin").Read().Assets
	_, _, err := assets.Sprite("x")
	testkit.WantError(t, err, "in the mod skin", "must stay inside")
	_, _, err = assets.Sprite("y")
	testkit.Must(t, err)

	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for _, name := range []string{"LICENSE", "package.json", ".types/game.lua", "main.lua"} {
		link := &zip.FileHeader{Name: name}
		link.SetMode(fs.ModeSymlink)
		_, err = w.CreateHeader(link)
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	testkit.WantError(t, sourcesIn(testkit.WriteAll(t, dir, "z.zip", archive.String()), "z.zip").Read().Err, "main.lua is a link")
}

func withManifests(t *testing.T, namesAndFields ...string) string {
	dir := t.TempDir()
	for name, fields := range testkit.Files(namesAndFields...) {
		testkit.WriteAll(t, dir, name+"/main.lua", "", name+"/mod.json", "{"+string(fields)+"}")
	}
	return dir
}

func TestModsLoadAfterWhatTheyNeedOrFollow(t *testing.T) {
	dir := withManifests(t, "a", `"needs": ["C >= 1.2"]`, "b", `"after": ["absent", "a"]`, "c", `"version": "1.10"`, "d", "")
	for given, want := range map[string]string{"d c": "d c", "c d c": "c d", "b d a c": "c a b d", "b d": "b d"} {
		if got := orderOf(t, sourcesIn(dir, strings.Fields(given)...).Read()); got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestAnImpossibleOrderIsNamed(t *testing.T) {
	dir := withManifests(t, "a", `"needs": ["b"]`, "b", `"after": ["c"]`, "c", `"needs": ["a"]`,
		"new", `"needs": ["old >= 2"]`, "old", `"version": "1.9"`, "twin", `"name": "OLD"`)
	for given, want := range map[string]string{
		"a b c":    "cycle: a must load after b, which must load after c, which must load after a",
		"a":        "the mod a needs the mod b, which is missing",
		"new old":  "the mod new needs old 2 or later, and that mod's version is 1.9",
		"old twin": "two mods are called OLD: " + filepath.Join(dir, "old") + " and " + filepath.Join(dir, "twin"),
	} {
		testkit.WantError(t, sourcesIn(dir, strings.Fields(given)...).Read().Err, want)
	}
}

func TestThePlayersModsLoadByNameAndGiveWayToNamedOnes(t *testing.T) {
	modsDir := withManifests(t, "b", "", "a", "", "m", "", "off", "", "broken", "!")
	elsewhere := withManifests(t, "m", "")
	s := sourcesIn(elsewhere, "m")
	s.ModsDir = modsDir
	s.Chosen = sourcesIn(modsDir, "m", "b", "gone", "a").Named
	reading := s.Read()
	if got := orderOf(t, reading); got != "a b m" || len(reading.Mods) != 6 {
		t.Errorf("%q are on, of %d", got, len(reading.Mods))
	}
}

func TestALaterModsAssetWinsAndOneThatIsOffReplacesNothing(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "a/assets/x.png", pngOf(t, 1, 1), "b/assets/x@2x.png", pngOf(t, 2, 2),
		"off/assets/x.png", pngOf(t, 3, 3), "off/assets/own.png", pngOf(t, 4, 4))
	s := sourcesIn(dir, "b", "a")
	s.ModsDir = dir
	before := s.Read().Assets
	after := sourcesIn(dir, "a", "b").Read().Assets
	_, first := before.Origin(Sprites, "x")
	_, second := after.Origin(Sprites, "x")
	if _, third := before.Origin(Sprites, "own"); first != "a" || second != "b" || third != "off" {
		t.Errorf("they come from %q, %q and %q", first, second, third)
	}
	if !after.Differs(before, Sprites, "X") || before.Differs(s.Read().Assets, Sprites, "x") {
		t.Error("Differs is wrong")
	}
}

func TestAnAssetBesideTheScriptsIsPointedOut(t *testing.T) {
	_, _, err := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m/main.lua", "", "m/Fig@2x.png", ""), "m").Read().Assets.Sprite("fig")
	testkit.WantError(t, err, "the mod m has that file at its top; move it into a folder called assets")
}

func TestAMarkedFolderIsNoPartOfTheRules(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", "", "examples/a.lua", "", "drafts/a.lua", "", "drafts/"+IgnoreMarker, "")
	scripts, err := Folder{Dir: dir}.ReadScripts()
	if got := slices.Sorted(maps.Keys(scripts)); err != nil || !slices.Equal(got, []string{"examples/a.lua", "main.lua"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "lua-script-mib", maxScriptBytes>>20)
	manual.WantLimit(t, "lua-scripts-mib", maxScriptTotal>>20)
	manual.WantLimit(t, "lua-files", MaxFiles)
	manual.WantLimit(t, "scripting-asset-mib", MaxAssetBytes>>20)
	manual.WantLimit(t, "scripting-sprite-side", sheet.MaxSide)
	manual.WantLimit(t, "mods-at-once", maxMods)
	manual.WantLimit(t, "mod-files", MaxFiles)
	manual.WantLimit(t, "mod-manifest-mib", maxManifestBytes>>20)
	manual.WantLimit(t, "mod-name-characters", maxModName)
	if stated := manual.Listed(t, "mod-name-forbidden")[0].Code; stated != reservedInNames {
		t.Errorf("the manual forbids %s in a name, want %s", stated, reservedInNames)
	}
}
