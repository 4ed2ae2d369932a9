package data

import (
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit/manual"
)

// statedOutput returns what follows each arrow in the comments of an example.
func statedOutput(example string) string {
	var lines []string
	for _, match := range regexp.MustCompile(`--> (.*)`).FindAllStringSubmatch(example, -1) {
		lines = append(lines, match[1])
	}
	return strings.Join(lines, "\n")
}

func TestTheExamplesOfDataFilesPrintWhatTheySay(t *testing.T) {
	level := manual.Example(t, "data-level")
	for _, example := range manual.LuaExamples(t, "data") {
		dir := writeGame(t, example, "enemies.csv", manual.Example(t, "data-enemies"), "story.txt", manual.Example(t, "data-story"),
			"level.json", level, "levels/01.json", level)
		wantText(t, printed(t, dir), statedOutput(example))
	}
}
