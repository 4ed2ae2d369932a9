//go:build dist

package downloads

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// unzipExported returns the folder that a player on a system gets.
func unzipExported(d *desktop.Desktop, out, system string) string {
	into := filepath.Join(out, system)
	d.Run(testkit.Tool(d.T, "unzip"), filepath.Join(out, "acorn-hop-"+system+".zip"), "-d", into)
	return filepath.Join(into, "acorn-hop")
}

func TestExportFromTheDownloads(t *testing.T) {
	linux := "linux-" + runtime.GOARCH
	d, windfallExe := newWineDesktop(t)
	appData := appDataOf(d)
	out := d.ExportPlatformer(filepath.Join(unpack(d, linux), "windfall"), "--from", distDir(), "--no-tools", "--no-rewind")
	exportedExe := filepath.Join(unzipExported(d, out, "windows-amd64"), "acorn-hop.exe")

	t.Run("it plays on Linux", func(t *testing.T) {
		d := d.ForSubtest(t)
		d.WantExportedPlatformer(d.Config, filepath.Join(unzipExported(d, out, linux), "acorn-hop"))
	})
	t.Run("it plays under Wine", func(t *testing.T) {
		d.ForSubtest(t).WantExportedPlatformer(appData, "wine", exportedExe)
	})
	t.Run("Explorer shows its own title and icon", func(t *testing.T) {
		title, icon := labelOf(t, exportedExe)
		windfallsTitle, windfallsIcon := labelOf(t, windfallExe)
		if title != "Acorn Hop" || windfallsTitle != "Windfall" || bytes.Equal(icon, windfallsIcon) {
			t.Errorf("the titles are %q and %q, or the icon is Windfall's", title, windfallsTitle)
		}
	})
	t.Run("a Mac's app has the program of its download", func(t *testing.T) {
		d := d.ForSubtest(t)
		for _, system := range []string{"macos-arm64", "macos-amd64"} {
			inApp := filepath.Join(unzipExported(d, out, system), "acorn-hop.app/Contents/MacOS/acorn-hop")
			d.Run("cmp", inApp, filepath.Join(unpack(d, system), "windfall"))
			d.Run("test", "-x", inApp)
		}
	})
	t.Run("Windows exports by itself, and again over that", func(t *testing.T) {
		d := d.ForSubtest(t)
		d.Run("wine", windfallExe, "new", "my game", "--game")
		for range 2 {
			d.Run("wine", windfallExe, "export", "my game", "--ticks", "60")
		}
		played := strings.TrimSpace(d.Run("windfall", "run", "--scripts", "my game", "--ticks", "60"))
		wantParts(t, "the game", d.Run("wine", "exported/my game/my game.exe", "run", "--ticks", "60"), played)
	})
}

// labelOf reads a Windows program's title, and its icon as an .ico.
func labelOf(t *testing.T, executable string) (title string, icon []byte) {
	file, err := os.Open(executable)
	testkit.Must(t, err)
	defer file.Close()
	resources, err := winres.LoadFromEXE(file)
	testkit.Must(t, err)
	resources.WalkType(winres.RT_VERSION, func(_ winres.Identifier, _ uint16, content []byte) bool {
		about, err := version.FromBytes(content)
		testkit.Must(t, err)
		title = about.Table().GetMainTranslation()[version.ProductName]
		return false
	})
	found, err := resources.GetIcon(winres.ID(1))
	testkit.Must(t, err)
	var ico bytes.Buffer
	testkit.Must(t, found.SaveICO(&ico))
	return title, ico.Bytes()
}
