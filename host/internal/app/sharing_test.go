package app

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

// withGameIn plays the files of a folder.
func withGameIn(dir string) func(*Options) {
	return func(o *Options) {
		o.First = editOf(pack.Sources{Embedded: fstest.MapFS{}, Rules: pack.Folder{Dir: dir}}.Read(), &script.Program{})
	}
}

// sharedFile waits for the files that are being written, and returns the one with an extension.
func (r *rig) sharedFile(extension string) string {
	r.t.Helper()
	r.exports.awaitAll()
	paths, _ := filepath.Glob(filepath.Join(r.options.ProfileDir, "shared", "*"+extension))
	if len(paths) != 1 {
		r.t.Fatalf("the shared files are %v, after %v", paths, r.errors)
	}
	return paths[0]
}

func TestASharedReplayBringsItsArtOnlyWhileItIsWatched(t *testing.T) {
	game := testkit.WriteAll(t, t.TempDir(), "game.json", `{"name": "cave", "title": "Cave Hop"}`, "diary.lua", "-- private",
		"main.lua", testkit.MainLua(`function snapshot() return { { sprite = "plum", x = 0, y = 0 } } end`), "assets/plum.png", testkit.PNG(t, 4, 4, color.White))
	requested := filepath.Join(t.TempDir(), "requested.replay")
	author := newRig(t, "", withGameIn(game), storingIn(t.TempDir()), func(o *Options) { o.RecordIn = requested })
	author.frame(100)
	author.commands.Named(shareCommand).Run()
	shared := author.sharedFile(".replay")
	testkit.Must(t, author.Close())
	testkit.Must(t, os.RemoveAll(game))

	for _, path := range []string{shared, requested} {
		if _, hasDiary := replay.FirstScripts(path)["diary.lua"]; hasDiary {
			t.Errorf("%s has a script that nothing requires", path)
		}
		friend := newRig(t, "")
		openDropped(friend.App, path)
		friend.frame(0)
		friend.wantOverlay("Cave Hop")
		if !friend.usedAssets.Has(pack.Sprites, "plum") {
			t.Errorf("%s is shown without its sprite", path)
		}
		friend.frame(0, input.KeyEscape)
		if friend.usedAssets.Has(pack.Sprites, "plum") || len(friend.errors) > 0 {
			t.Errorf("the sprite stays after the replay has closed, or there are errors: %v", friend.errors)
		}
	}
}
