package docs

import (
	"image/color"
	"os"
	"os/exec"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// gameCommand runs a command of the tutorial's game, with no window and few steps. It accepts no warning or hint.
func (r *reader) gameCommand(args []string) {
	switch args[0] {
	case "--start":
		args[0] = "run"
	case "export":
		args = append(args, "--seeds", "1")
	}
	r.mustSucceed(args...)
	if strings.Contains(r.output, "windfall:") {
		r.t.Fatalf("windfall %v gave %s", args, r.output)
	}
}

func TestTheTutorialGoesFromAnEmptyFolderToAGameForAFriend(t *testing.T) {
	t.Parallel()
	const main = "star-chase/main.lua"
	r := newReader(t)
	var foundLine string
	var played []byte
	for _, block := range tutorialBlocks(t, "game") {
		switch block.Label {
		case "run":
			for line := range strings.Lines(block.Code) {
				r.gameCommand(strings.Fields(line)[1:])
			}
		case "find":
			foundLine = block.Code
			if strings.Count(r.read(main), foundLine) != 1 {
				t.Fatalf("the game should have the line %q once", foundLine)
			}
		case "insert":
			r.write(main, strings.Replace(r.read(main), foundLine, foundLine+block.Code, 1))
		case "manifest":
			r.write("star-chase/game.json", block.Code)
			r.write("star-chase/assets/icon.png", testkit.PNG(t, 64, 64, color.White))
		case "play":
			// The friend does not have the source.
			testkit.Must(t, os.RemoveAll(r.path("star-chase")))
			var err error
			played, err = exec.Command(r.path(strings.TrimSpace(block.Code)), "run").Output()
			testkit.Must(t, err)
		default:
			t.Fatalf("the test does not know the action %q", block.Label)
		}
	}
	if !strings.Contains(string(played), "finished with a score of") {
		t.Errorf("the exported game gave %q", played)
	}
}
