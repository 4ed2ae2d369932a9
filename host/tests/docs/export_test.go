package docs

import (
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// tutorialParts returns the chapters about a mod, and the last one, which begins afresh with a game.
func tutorialParts(t *testing.T) (mod, game string) {
	mod, game, _ = strings.Cut(testkit.Read(t, "docs/tutorial.md"), "## A game of your own")
	return mod, game
}

// mustRun accepts no warning or hint either.
func (r *reader) mustRun(args []string) {
	if r.windfall(args...) != 0 || strings.Contains(r.output, "windfall:") {
		r.t.Fatalf("%v gave %s", args, r.output)
	}
}

func TestTheTutorialGoesFromAnEmptyFolderToAGameForAFriend(t *testing.T) {
	t.Parallel()
	r := &reader{t: t, dir: t.TempDir()}
	source := filepath.Join(r.dir, "star-chase")
	_, chapter := tutorialParts(t)
	var played []byte
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(chapter, -1) {
		switch language, code := block[1], block[2]; language {
		case "lua":
			const line = "state.score = state.score + 1"
			main, err := os.ReadFile(filepath.Join(source, "main.lua"))
			if err != nil || !strings.Contains(string(main), line) || !strings.Contains(chapter, line) {
				t.Fatalf("the line to find is not in the game: %v", err)
			}
			testkit.Write(t, filepath.Join(source, "main.lua"), strings.Replace(string(main), line, line+"\n"+code, 1))
		case "json":
			testkit.WriteAll(t, source, "game.json", code, "assets/icon.png", testkit.PNG(t, 64, 64, color.White))
		case "sh":
			for line := range strings.Lines(code) {
				switch words := strings.Fields(line); {
				case words[0] != "windfall":
					testkit.Must(t, os.RemoveAll(source))
					var err error
					played, err = exec.Command(filepath.Join(r.dir, words[0]), "run").Output()
					testkit.Must(t, err)
				case words[1] == "--start":
					r.mustRun(append([]string{"run"}, words[2:]...))
				default:
					r.mustRun(words[1:])
				}
			}
		}
	}
	if !strings.Contains(string(played), "finished with a score of") {
		t.Errorf("the exported game gave %q", played)
	}
}
