//go:build dist

package downloads

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/program"
)

// newWineDesktop returns a desktop with a Windows of its own, and the program of the download for that.
func newWineDesktop(t *testing.T) (d *desktop.Desktop, executable string) {
	d = desktop.NewOfSize(t, 1400, 900) // There is room for the window's frame.
	prefix := t.TempDir()
	d.Env = append(d.Env, "WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=d", "LC_ALL=C.UTF-8")
	server := exec.Command(testkit.Tool(t, "wineserver"), "--foreground", "--persistent")
	server.Env = d.Env
	testkit.Must(t, server.Start())
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt) // That ends its programs too.
		server.Wait()
	})
	d.Run(testkit.Tool(t, "wine"), "wineboot", "--init")

	// Go needs this library, and Wine 8 does not have it.
	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		testkit.Write(t, filepath.Join(d.Dir, "random.def"), "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
		d.Run(testkit.Tool(t, "x86_64-w64-mingw32-ld"), "--shared", "--entry=0", "-o", library, "random.def")
	}
	return d, filepath.Join(unpack(d, "windows-amd64"), "windfall.exe")
}

// appDataOf returns the config folder of a desktop's Windows.
func appDataOf(d *desktop.Desktop) string {
	onWindows := strings.TrimSpace(d.Run("wine", "cmd", "/c", "echo %AppData%"))
	return strings.TrimSpace(d.Run("wine", "winepath", "--unix", onWindows))
}

// doubleClick opens a program as Explorer does, and waits until its window is the only one.
func doubleClick(d *desktop.Desktop, executable string) {
	d.Start("wine", "start", "/wait", "/unix", executable)
	d.Await("the window alone, with no console", func() bool {
		shown := d.Windows()
		d.Window = shown["Windfall"]
		return len(shown) == 1 && d.Window != 0
	})
}

// buildTestsForWindows returns the path of a package's test program.
func buildTestsForWindows(t *testing.T, pkg, name string) string {
	tests := filepath.Join(t.TempDir(), name)
	build := exec.Command("go", "test", "-c", "-o", tests, pkg)
	build.Env = append(os.Environ(), "GOOS=windows", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return tests
}

func TestDownloadForWindowsUnderWine(t *testing.T) {
	const noOpenGL = "WINEDLLOVERRIDES=opengl32=d"
	d, executable := newWineDesktop(t)
	appData := appDataOf(d)
	saveCRLF := func(d *desktop.Desktop, more string) {
		d.Save("main.lua", "\uFEFF"+strings.ReplaceAll(testkit.Read(t, "scripts/main.lua")+more, "\n", "\r\n"))
	}

	t.Run("commands print", func(t *testing.T) {
		d := d.ForSubtest(t)
		wantParts(t, "the version", d.Run("wine", executable, "--version"), "windows/amd64")
		wantParts(t, "new", d.Run("wine", executable, "new", "my mod"), `--mod "my mod"`)
		wantParts(t, "check", d.Run("wine", executable, "check", "--ticks", "300", "my mod"), "no findings")
	})
	t.Run("saves are noticed", func(t *testing.T) {
		d := d.ForSubtest(t)
		tests := buildTestsForWindows(t, "windfall/host/internal/pack", "pack.exe")
		output := d.Run("wine", tests, "-test.v", "-test.run", "Noticed|Watched")
		wantParts(t, "the watcher's tests", output, "--- PASS: TestASaveIsNoticedAfterABurstOfCopies")
	})
	t.Run("replays from Linux verify", func(t *testing.T) {
		d := d.ForSubtest(t)
		played := d.Run("windfall", "run", "--bot", "--seed", "3", "--ticks", "3000", "--record", "linux.replay")
		wantParts(t, "verify", d.Run("wine", executable, "verify", "linux.replay"), "verified", played[strings.LastIndex(played, "hash "):])
		edited := filepath.Join(testkit.Repository(), "host/testdata/replays/v1/edited.replay")
		wantParts(t, "verify", d.Run("wine", executable, "verify", edited), "verified")
	})
	t.Run("it draws, sounds, and reloads a script with CRLF", func(t *testing.T) {
		d := d.ForSubtest(t)
		_, sounded := d.Listen(0)
		d.Launch("wine", executable, "--start", "--bot", "--mode", "endless", "--record", "windows.replay")
		d.AwaitColor(desktop.BasketColor)
		d.Await("music", sounded.Load)
		saveCRLF(d, marker("#0f0"))
		d.AwaitColor(desktop.Green)
		saveCRLF(d, "oops(")
		d.AwaitColor(desktop.BannerColor)
		saveCRLF(d, marker("#00f"))
		d.AwaitColor(desktop.Blue)
		if square := d.Screenshot(appData).At(200, 400); square != (color.RGBA{B: 255, A: 255}) {
			t.Errorf("the screenshot has %v", square)
		}
		if code := d.Close(); code != 0 || !program.Verify(t, filepath.Join(d.Dir, "windows.replay")).Practice {
			t.Errorf("exit code %d: %s", code, d.Stderr.String())
		}
	})
	t.Run("no click or notch is lost, and no lock key stays held", func(t *testing.T) {
		d.ForSubtest(t).WantEveryEvent("wine", buildTestsForWindows(t, "windfall/host/tests/window", "print-events.exe"))
	})
	t.Run("a double click starts the game", func(t *testing.T) {
		d := d.ForSubtest(t)
		saveCRLF(d, marker("#0f0")+` print("to nobody")`)
		doubleClick(d, executable)
		d.AwaitColor(desktop.Green)
		if code := d.Close(); code != 0 {
			t.Errorf("exit code %d", code)
		}
	})
	t.Run("in a terminal it keeps the console, and shows no box", func(t *testing.T) {
		d := d.ForSubtest(t)
		d.Dir = filepath.Dir(executable)
		d.Env = append(d.Env, noOpenGL)
		d.Start("wine", "start", "/wait", "cmd", "/c", "windfall.exe")
		d.Await("it to exit by itself", func() bool { return len(d.Exited) > 0 })
		if <-d.Exited != 1 {
			t.Errorf("it did not fail: %s", d.Stderr.String())
		}
	})
	t.Run("a double click that fails says so", func(t *testing.T) {
		d := d.ForSubtest(t)
		d.Env = append(d.Env, noOpenGL)
		doubleClick(d, executable)
		if code := d.Close(); code != 1 {
			t.Errorf("exit code %d", code)
		}
	})
	// This comes last, since the others want no window manager.
	t.Run("an editor comes before fullscreen, which then gives the window its place back", func(t *testing.T) {
		d := d.ForSubtest(t)
		d.StartWindowManager()
		saveCRLF(d, marker("#0f0"))
		d.Launch("wine", executable, "--start", "--bot", "--mode", "endless")
		d.AwaitColor(desktop.Green)
		windowed := d.Bounds()
		d.Xdotool("key", "F11")
		d.Await("fullscreen", func() bool { return d.Bounds() == image.Rect(0, 0, 1400, 900) })

		editor := d.ForSubtest(t)
		editor.Start("wine", "notepad")
		d.Await("the editor to be on top", func() bool {
			editor.Window = d.Windows()["Untitled - Notepad"]
			return slices.Index(d.ShownWindows(), editor.Window) > slices.Index(d.ShownWindows(), d.Window)
		})
		editor.Close()
		d.RegainFocus()
		d.Xdotool("key", "F11")
		d.Await("the window to be back", func() bool { return d.Bounds() == windowed })
	})
}
