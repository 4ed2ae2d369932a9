package desktop

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

// platformerAccent is the colour that its game.json gives the marked row of a menu.
const platformerAccent Color = 0xFFA63C

// ExportPlatformer exports a copy of that example with a program of Windfall's, and deletes the copy. It returns the folder of --out.
func (d *Desktop) ExportPlatformer(windfall string, flags ...string) (out string) {
	d.T.Helper()
	source := filepath.Join(d.T.TempDir(), "my platformer")
	out = filepath.Join(d.T.TempDir(), "mes jeux d'été")
	testkit.Must(d.T, os.CopyFS(source, os.DirFS(filepath.Join(testkit.Repository(), "examples/games/platformer"))))
	d.Run(windfall, append([]string{"export", source, "--out", out, "--seeds", "1", "--ticks", "60"}, flags...)...)
	testkit.Must(d.T, os.RemoveAll(source))
	return out
}

// WantExportedPlatformer launches that game and plays it. In the config folder, Windfall and the game each have a mod on.
func (d *Desktop) WantExportedPlatformer(config, name string, args ...string) {
	d.T.Helper()
	windfalls := filepath.Join(config, "windfall")
	games := profile.NamedGameDir(windfalls, "acorn-hop")
	d.switchOnMod(windfalls, `error("this mod is Windfall's")`)
	d.switchOnMod(games, `
		local plain_snapshot = snapshot
		function snapshot()
			local color = state.hero.x > state.began_at + 8 and "#0f0" or "#00f"
			return { plain_snapshot(), { shape = "rect", x = 1200, y = 400, w = 60, h = 60, color = color, hide_in = "title" } }
		end
		local plain_init = init
		function init() plain_init() state.began_at = state.hero.x end`)
	before := d.filesOfWindfall(windfalls)

	d.LaunchTitled("Acorn Hop", name, args...)
	d.Await("the title's menu, in the game's colours", func() bool { return d.Find(platformerAccent).Dx() > 400 })
	d.Xdotool("key", "Return")
	d.AwaitColor(Blue)
	d.Xdotool("keydown", "Right")
	d.AwaitColor(Green)
	d.Xdotool("keyup", "Right")
	// A missing sprite or sound would be warned of.
	if code := d.Close(); code != 0 || strings.Contains(d.Stderr.String(), "acorn-hop:") {
		d.T.Errorf("exit code %d: %s", code, d.Stderr.String())
	}

	if program.Verify(d.T, profile.Inspect(games).LastRun(profile.UsualOrigin)).Ticks == 0 {
		d.T.Error("the game's own folder has no run")
	}
	if after := d.filesOfWindfall(windfalls); !maps.Equal(after, before) {
		d.T.Errorf("Windfall's files were %q, and are %q", before, after)
	}
}

func (d *Desktop) switchOnMod(profileDir, source string) {
	mod := filepath.Join(profile.ModsDir(profileDir), "mod.lua")
	testkit.Write(d.T, mod, source)
	player := profile.Open(profileDir)
	player.SwitchMod(profile.UsualOrigin, mod, true)
	player.Close()
}

// filesOfWindfall reads the player's files, other than those of other games.
func (d *Desktop) filesOfWindfall(dir string) map[string]string {
	files := map[string]string{}
	testkit.Must(d.T, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, "games/") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}
