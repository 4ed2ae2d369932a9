package docs

import (
	"image/color"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

// reader does what the tutorial says, in a folder of its own.
type reader struct {
	t                 *testing.T
	dir, main, output string
}

func (r *reader) windfall(args ...string) (exit int) {
	command := exec.Command("windfall", args...)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	r.output = string(output)
	return program.ExitCode(err)
}

// play lets the bot play with no window.
func (r *reader) play(flags ...string) {
	r.t.Helper()
	if r.windfall(append([]string{"run", "--bot", "--ticks", "1500"}, flags...)...) != 0 {
		r.t.Fatalf("with this main.lua:\n%s\n%s", r.main, r.output)
	}
}

// save writes the mod's main.lua, and checks that the game still plays.
func (r *reader) save(main string) {
	r.main = main
	testkit.Write(r.t, filepath.Join(r.dir, "acorns", "main.lua"), main)
	r.play("--mod", "acorns")
}

func (r *reader) zip() {
	var entries []string
	testkit.Must(r.t, fs.WalkDir(os.DirFS(r.dir), "acorns", func(path string, entry fs.DirEntry, err error) error {
		if content, readErr := os.ReadFile(filepath.Join(r.dir, path)); readErr == nil {
			entries = append(entries, path, string(content))
		}
		return err
	}))
	testkit.Write(r.t, filepath.Join(r.dir, "acorns.zip"), testkit.Zip(r.t, entries...))
}

// command runs a command of the tutorial. One that would open a window is run with none.
func (r *reader) command(words []string) {
	switch words[1] {
	case "--start":
		r.zip()
		r.play(words[2:]...)
	case "check":
		r.windfall(append(words[1:], "--ticks", "1500", "--seeds", "1", "--mode", "harvest")...)
	default:
		if r.windfall(words[1:]...) != 0 {
			r.t.Fatal(r.output)
		}
	}
}

func TestTheTutorialGoesFromOneNumberToAZip(t *testing.T) {
	t.Parallel()
	r := &reader{t: t, dir: t.TempDir()}
	beforeLastPiece := ""
	chapters, _ := tutorialParts(t)
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(chapters, -1) {
		language, code := block[1], block[2]
		switch language {
		case "sh":
			for line := range strings.Lines(code) {
				r.command(strings.Fields(line))
			}
		case "lua":
			beforeLastPiece = r.main
			if strings.Contains(code, "knock") {
				testkit.WriteAll(t, filepath.Join(r.dir, "acorns", "assets"),
					"acorn.png", testkit.PNG(t, 50, 50, color.Black), "knock.wav", testkit.Read(t, "assets/tick.wav"))
			}
			r.save(r.main + code)
		case "json":
			testkit.Write(t, filepath.Join(r.dir, "acorns", "mod.json"), code)
		case "text":
			// The numbers of lines depend on how many blank ones the reader leaves.
			lineNumbers := regexp.MustCompile(`:\d+:|\d+ \|`)
			for line := range strings.Lines(lineNumbers.ReplaceAllString(code, "")) {
				if !strings.Contains(lineNumbers.ReplaceAllString(r.output, ""), line) {
					t.Errorf("check does not say %q:\n%s", line, r.output)
				}
			}
			r.save(beforeLastPiece)
			r.command([]string{"windfall", "check", "acorns"})
			if !strings.HasSuffix(r.output, "no findings\n") {
				t.Errorf("without the mistakes: %s", r.output)
			}
		}
	}
	if !strings.Contains(r.output, "acorns so far:\t2") {
		t.Errorf("the zip gave %s", r.output)
	}

	r.main += `events.on("init", function() state.perks, state.acorns = { "squirrel" }, 5 end) events.after("measure", function(b) print(b.width, b.speed) end)`
	r.save(r.main)
	if !strings.Contains(r.output, "320\t520") {
		t.Errorf("the perk and the width gave %.200s", r.output)
	}
}
