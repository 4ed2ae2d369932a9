package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestImportsGoOneWay(t *testing.T) {
	// A package may import only those before it.
	layers := strings.Fields("testkit manual loop text savedata block tilemap datafile sheet scene audio mixer camera typeface hit input swarm number maths pattern table flow compile " +
		"library script closure literal tiled proofread vm savestate inspect trace vmtest " +
		"rules pack replay timeline ghost session loading share check compare starter paint clip profile identity ui command editor notice panel app window bundle export host dist generate . " +
		"measure gametest program desktop")
	onlyImporters := map[string][]string{
		"github.com/yuin/gopher-lua":       {"table", "flow", "compile", "closure", "vm", "savestate", "inspect", "trace", "vmtest", "rules"},
		"github.com/gen2brain/raylib-go":   {"window"},
		"windfall/host/internal/window":    {"host"},
		"windfall/host/internal/testkit":   {"manual", "vmtest", "gametest", "program", "desktop"},
		"windfall/host/internal/vm/vmtest": nil,
	}
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && file != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		importer := path.Base(path.Dir(file))
		for _, spec := range parsed.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			origin, _, _ := strings.Cut(imported, "/")
			allowed := origin != "windfall" || slices.Index(layers, path.Base(imported)) < slices.Index(layers, importer)
			allowed = allowed && !(importer == "loop" && strings.Contains(origin, "."))
			for prefix, importers := range onlyImporters {
				allowed = allowed && (!strings.HasPrefix(imported, prefix) || slices.Contains(importers, importer))
			}
			if !allowed || !slices.Contains(layers, importer) {
				t.Errorf("%s must not import %s", file, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryScriptAndAssetIsEmbedded(t *testing.T) {
	for _, pattern := range []string{"scripts/*.lua", "scripts/*/*.lua", "assets/*.*"} {
		onDisk, _ := fs.Glob(os.DirFS("."), pattern)
		embedded, _ := fs.Glob(builtin, pattern)
		if len(onDisk) == 0 || !slices.Equal(embedded, onDisk) {
			t.Errorf("%s: %v are embedded, of %v", pattern, embedded, onDisk)
		}
	}
}

// setUp runs the set-up script on a pretend machine that has only the given
// commands, each a line of shell. A package counts as installed unless it is
// named in missing.
func setUp(t *testing.T, missing string, commands map[string]string) (output string, err error) {
	if runtime.GOOS == "windows" {
		t.Skip("the set-up script is for Linux")
	}
	bin := t.TempDir()
	commands["uname"] = "echo Linux"
	for name, line := range commands {
		script := "#!/bin/sh\nfor last; do :; done\nhas() { case ' " + missing + " ' in *\" $last \"*) return 1;; esac; }\n" + line
		if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command("/bin/sh", ".setup/packages", "build", "test")
	command.Env = []string{"PATH=" + bin}
	out, err := command.CombinedOutput()
	return string(out), err
}

func TestSetUpInstallsOnlyWhatIsMissing(t *testing.T) {
	const root, user, echo = "echo 0", "echo 1000", `echo "${0##*/} $*"`
	apt := func(id string) map[string]string {
		return map[string]string{"id": id, "dpkg-query": "has && echo installed", "apt-get": echo, "env": `shift; "$@"`}
	}
	for name, c := range map[string]struct {
		missing  string
		commands map[string]string
		want     string
	}{
		"nothing": {"", apt(user), ""},
		"apt": {"libxi-dev xvfb", apt(root),
			"Installing with apt-get: libxi-dev xvfb\napt-get update\napt-get install -y --no-install-recommends libxi-dev xvfb\n"},
		"dnf, not as root": {"xdotool", map[string]string{"id": user, "rpm": "has", "dnf": "exit 1", "sudo": echo},
			"Installing with dnf: xdotool\nsudo dnf install -y xdotool\n"},
		"pacman": {"libxi", map[string]string{"id": root, "pacman": `if [ "$1" = -T ]; then has; else ` + echo + "; fi"},
			"Installing with pacman: libxi\npacman -S --needed --noconfirm libxi\n"},
	} {
		if got, err := setUp(t, c.missing, c.commands); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
	if got, err := setUp(t, "gcc", apt(user)); err == nil || !strings.Contains(got, "as root") {
		t.Errorf("with no sudo: got %q, %v", got, err)
	}
}
