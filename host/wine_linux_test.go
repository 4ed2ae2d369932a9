//go:build dist

package host

import (
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// newWineDesktop returns a desktop with a Windows of its own, and the program of the download for that.
func newWineDesktop(t *testing.T) (d *desktop, program string) {
	d, prefix := newDesktopOfSize(t, 1400, 900), t.TempDir() // with room for a frame
	d.env = append(d.env, "WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=d", "LC_ALL=C.UTF-8")
	server := exec.Command(testkit.Tool(t, "wineserver"), "--foreground", "--persistent")
	server.Env = d.env
	testkit.Must(t, server.Start())
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt) // which ends its programs too
		server.Wait()
	})
	d.output(testkit.Tool(t, "wine"), "wineboot", "--init")

	// Go needs this library, and Wine 8 does not have it.
	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		testkit.Write(t, filepath.Join(d.dir, "random.def"), "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
		d.output(testkit.Tool(t, "x86_64-w64-mingw32-ld"), "--shared", "--entry=0", "-o", library, "random.def")
	}
	return d, filepath.Join(d.unpack("windows-amd64"), "windfall.exe")
}

// doubleClick opens a program as Explorer does, and waits until its window is the only one.
func (d *desktop) doubleClick(program string) {
	d.start("wine", "start", "/wait", "/unix", program)
	d.await("the window alone, with no console", func() bool {
		shown := d.windows()
		d.window = shown["Windfall"]
		return len(shown) == 1 && d.window != 0
	})
}

func TestDownloadForWindowsUnderWine(t *testing.T) {
	const noOpenGL = "WINEDLLOVERRIDES=opengl32=d"
	d, program := newWineDesktop(t)
	appData := strings.TrimSpace(d.output("wine", "winepath", "--unix", strings.TrimSpace(d.output("wine", "cmd", "/c", "echo %AppData%"))))
	on := func(t *testing.T) *desktop {
		return &desktop{t: t, x: d.x, dir: d.dir, env: slices.Clone(d.env), scripts: d.scripts}
	}
	saveCRLF := func(d *desktop, more string) {
		d.save("main.lua", "\uFEFF"+strings.ReplaceAll(testkit.Read(t, "scripts/main.lua")+more, "\n", "\r\n"))
	}

	t.Run("commands print", func(t *testing.T) {
		d := on(t)
		wantParts(t, "the version", d.output("wine", program, "--version"), "windows/amd64")
		wantParts(t, "new", d.output("wine", program, "new", "my mod"), `--mod "my mod"`)
		wantParts(t, "check", d.output("wine", program, "check", "--ticks", "300", "my mod"), "no findings")
	})
	t.Run("replays from Linux verify", func(t *testing.T) {
		d := on(t)
		played := d.output("windfall", "run", "--bot", "--seed", "3", "--ticks", "3000", "--record", "linux.replay")
		wantParts(t, "verify", d.output("wine", program, "verify", "linux.replay"), "verified", played[strings.LastIndex(played, "hash "):])
		edited := filepath.Join(testkit.Repository(), "host/testdata/replays/v1/edited.replay")
		wantParts(t, "verify", d.output("wine", program, "verify", edited), "verified")
	})
	t.Run("it draws, sounds, and reloads a script with CRLF", func(t *testing.T) {
		d := on(t)
		_, sounded := d.listen(0)
		d.launch("wine", program, "--start", "--bot", "--mode", "endless", "--record", "windows.replay")
		d.awaitColor(rgb(wicker), true)
		d.await("music", sounded.Load)
		saveCRLF(d, marker("#0f0"))
		d.awaitColor(rgb(green), true)
		saveCRLF(d, "oops(")
		d.awaitColor(rgb(bannerColor), true)
		saveCRLF(d, marker("#00f"))
		d.awaitColor(rgb(blue), true)
		if square := d.screenshot(appData).At(200, 400); square != (color.RGBA{B: 255, A: 255}) {
			t.Errorf("the screenshot has %v", square)
		}
		if code := d.close(); code != 0 || !verifyFile(t, filepath.Join(d.dir, "windows.replay")).Practice {
			t.Errorf("exit code %d: %s", code, d.stderr.String())
		}
	})
	t.Run("a double click starts the game", func(t *testing.T) {
		d := on(t)
		saveCRLF(d, marker("#0f0")+` print("to nobody")`)
		d.doubleClick(program)
		d.awaitColor(rgb(green), true)
		if code := d.close(); code != 0 {
			t.Errorf("exit code %d", code)
		}
	})
	t.Run("in a terminal it keeps the console, and shows no box", func(t *testing.T) {
		d := on(t)
		d.dir, d.env = filepath.Dir(program), append(d.env, noOpenGL)
		d.start("wine", "start", "/wait", "cmd", "/c", "windfall.exe")
		if d.await("it to exit by itself", func() bool { return len(d.exited) > 0 }); <-d.exited != 1 {
			t.Errorf("it did not fail: %s", d.stderr.String())
		}
	})
	t.Run("a double click that fails says so", func(t *testing.T) {
		d := on(t)
		d.env = append(d.env, noOpenGL)
		d.doubleClick(program)
		if code := d.close(); code != 1 {
			t.Errorf("exit code %d", code)
		}
	})
}
