package pack

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"windfall/host/internal/testkit"
)

// watched is a folder under a watcher that has events or a rescan, but not
// both, so that neither can hide a fault in the other.
type watched struct {
	t        *testing.T
	dir      string
	readings chan Reading
}

// tempDir is t.TempDir without its check of the removal, which fails under Wine 8. These tests run there too.
func tempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "watched")
	testkit.Must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func watch(t *testing.T, withEvents bool, mods ...string) *watched {
	w := &watched{t, filepath.Join(tempDir(t), "my rulés"), make(chan Reading, 100)}
	w.write("main.lua", "old")
	subject := watcher{
		reader: reader{Sources: Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: w.dir}, Selection: Selection{Named: mods}}},
		times:  watchTimes{debounce: 5 * time.Millisecond, unfinishedDebounce: 20 * time.Millisecond, rescan: 10 * time.Millisecond},
	}
	if withEvents {
		var err error
		subject.notifier, err = newNotifier()
		testkit.Must(t, err)
		t.Cleanup(subject.notifier.close)
		subject.times.rescan = time.Hour
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() { subject.run(t.Context(), Reading{}, func(r Reading) { w.readings <- r }) })
	w.await("main.lua", "old")
	return w
}

func (w *watched) path(name string) string    { return filepath.Join(w.dir, name) }
func (w *watched) write(name, content string) { testkit.Write(w.t, w.path(name), content) }

func (w *watched) next() Reading {
	w.t.Helper()
	select {
	case reading := <-w.readings:
		return reading
	case <-time.After(30 * time.Second):
		w.t.Fatal("the change was not noticed")
		return Reading{}
	}
}

func (w *watched) await(name, content string) {
	w.t.Helper()
	for string(w.next().Scripts[name]) != content {
	}
}

func TestEveryWayOfSavingIsNoticed(t *testing.T) {
	for name, save := range map[string]func(*watched, string){
		"in place": func(w *watched, content string) { w.write("main.lua", content) },
		"by rename": func(w *watched, content string) {
			w.write("main.lua.tmp", content)
			testkit.Must(w.t, os.Rename(w.path("main.lua.tmp"), w.path("main.lua")))
		},
		"by delete and recreate": func(w *watched, content string) {
			testkit.Must(w.t, os.Remove(w.path("main.lua")))
			w.await("main.lua", "")
			w.write("main.lua", content)
		},
		"in two halves": func(w *watched, content string) {
			file, err := os.Create(w.path("main.lua"))
			testkit.Must(w.t, err)
			defer file.Close()
			file.WriteString(content[:1])
			w.await("main.lua", content[:1])
			file.WriteString(content[1:])
		},
		"with the same size and time": func(w *watched, content string) {
			info, err := os.Stat(w.path("main.lua"))
			testkit.Must(w.t, err)
			w.write("main.lua", content)
			testkit.Must(w.t, os.Chtimes(w.path("main.lua"), info.ModTime(), info.ModTime()))
		},
	} {
		for mode, withEvents := range map[string]bool{"events": true, "rescan": false} {
			t.Run(name+"/"+mode, func(t *testing.T) {
				w := watch(t, withEvents)
				for _, content := range []string{"one", "two"} {
					save(w, content)
					w.await("main.lua", content)
				}
			})
		}
	}
}

func TestNewSubfoldersAreWatched(t *testing.T) {
	w := watch(t, true)
	for _, content := range []string{"one", "two"} {
		w.write("new/deep/module.lua", content)
		w.await("new/deep/module.lua", content)
	}
}

func TestAFolderThatComesBackIsReadAgain(t *testing.T) {
	w := watch(t, false)
	testkit.Must(t, os.Rename(w.dir, w.dir+".old"))
	testkit.WantError(t, w.next().Err, "cannot open the folder")
	w.write("main.lua", "new")
	w.await("main.lua", "new")
}

func TestEditorsOwnFilesAndUnchangedContentAreNoChange(t *testing.T) {
	w := watch(t, true)
	for _, name := range []string{".main.lua.swp", "main.lua~", "#main.lua#", "main.lua.bak", "._main.lua", "4913", ".git/x.lua", "same.tmp"} {
		w.write(name, "old")
	}
	testkit.Must(t, os.Symlink("user@host.1234", w.path(".#main.lua")))
	testkit.Must(t, os.Rename(w.path("same.tmp"), w.path("main.lua")))
	time.Sleep(50 * time.Millisecond) // This leaves room for a wrong reading to come first.
	w.write("real.lua", "new")
	if got := slices.Sorted(maps.Keys(w.next().Scripts)); !slices.Equal(got, []string{"main.lua", "real.lua"}) {
		t.Errorf("the next reading has %v", got)
	}
}

func TestAnEmptiedOrMissingFileLooksUnfinished(t *testing.T) {
	before := Reading{Scripts: testkit.Files("a.lua", "a", "empty.lua", "")}
	for _, c := range []struct {
		files Scripts
		want  bool
	}{
		{testkit.Files("a.lua", "b"), false},
		{testkit.Files("a.lua", ""), true},
		{testkit.Files("empty.lua", ""), true},
	} {
		if got := (Reading{Scripts: c.files}).looksUnfinished(before); got != c.want {
			t.Errorf("%q: got %v", c.files, got)
		}
	}
}

func TestEveryFormOfModAndItsAssetsIsWatched(t *testing.T) {
	for mode, withEvents := range map[string]bool{"events": true, "rescan": false} {
		t.Run(mode, func(t *testing.T) {
			dir := testkit.WriteAll(t, tempDir(t), "a.lua", "old", "b/main.lua", "old", "c.zip", testkit.Zip(t, "main.lua", "old"))
			w := watch(t, withEvents, filepath.Join(dir, "a.lua"), filepath.Join(dir, "b"), filepath.Join(dir, "c.zip"))
			testkit.WriteAll(t, dir, "a.lua", "newer")
			w.await("[a] a.lua", "newer")
			testkit.WriteAll(t, dir, "b/lib/util.lua", "new")
			w.await("[b] lib/util.lua", "new")
			testkit.WriteAll(t, dir, "c.zip", testkit.Zip(t, "c/main.lua", "newer"))
			w.await("[c] main.lua", "newer")
			for _, side := range []int{2, 300} {
				testkit.WriteAll(t, dir, "b/assets/dot.png", pngOf(t, side, side))
				for width := 0; width != side; {
					if pixels, _, err := w.next().Assets.Sprite("dot"); err == nil {
						width = pixels.Rect.Dx()
					}
				}
			}
		})
	}
}

func TestASaveIsNoticedAfterABurstOfCopies(t *testing.T) {
	w := watch(t, true)
	for i := range 300 {
		w.write(fmt.Sprintf("art/%d/copy %d.txt", i%3, i), "copied")
	}
	w.write("main.lua", "new")
	w.await("main.lua", "new")
}

func TestAWatchedFolderWithSubfoldersCanBeRenamed(t *testing.T) {
	w := watch(t, true)
	w.write("assets/deep/dot.png", "")
	w.write("lib/util.lua", "new")
	w.await("lib/util.lua", "new")
	// A reading has the folders open for a moment, and Windows refuses meanwhile.
	err := os.Rename(w.dir, w.dir+".old")
	for tries := 0; err != nil && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
		err = os.Rename(w.dir, w.dir+".old")
	}
	testkit.Must(t, err)
}

func TestALoneModIsWatchedWithoutItsFolder(t *testing.T) {
	downloads := testkit.WriteAll(t, tempDir(t), "a.lua", "old")
	mod := filepath.Join(downloads, "a.lua")
	r := reader{Sources: Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: tempDir(t)}, Selection: Selection{Named: []string{mod}}}}
	r.read(func(path string) {
		if path == downloads {
			t.Error("the folder around the mod is watched")
		}
	})

	w := watch(t, true, mod)
	for _, content := range []string{"second", "and a third"} {
		testkit.Write(t, mod+".tmp", content)
		testkit.Must(t, os.Rename(mod+".tmp", mod))
		w.await("[a] a.lua", content)
	}
}

func TestTheWorkingDirectoryIsReadAgainOnceItIsRestored(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a working directory be deleted")
	}
	dir := testkit.WriteAll(t, filepath.Join(tempDir(t), "game"), "main.lua", "old")
	t.Chdir(dir)
	rules, err := FindRules(Places{Chosen: "."})
	testkit.Must(t, err)
	testkit.Must(t, os.RemoveAll(dir))
	testkit.WriteAll(t, dir, "main.lua", "restored")
	scripts, err := rules.ReadScripts()
	if string(scripts["main.lua"]) != "restored" {
		t.Errorf("got %q, %v", scripts, err)
	}
}
