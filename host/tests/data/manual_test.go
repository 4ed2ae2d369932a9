package data

import (
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// blocksOf returns the examples of a page that are in a language.
func blocksOf(t *testing.T, page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(testkit.Read(t, "docs/reference/"+page), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// statedOutput returns what follows each arrow in the comments of an example.
func statedOutput(example string) string {
	var lines []string
	for _, match := range regexp.MustCompile(`--> (.*)`).FindAllStringSubmatch(example, -1) {
		lines = append(lines, match[1])
	}
	return strings.Join(lines, "\n")
}

func TestTheExamplesOfDataFilesPrintWhatTheySay(t *testing.T) {
	level := blocksOf(t, "data.md", "json")[0]
	for _, example := range blocksOf(t, "data.md", "lua") {
		dir := writeGame(t, example, "enemies.csv", blocksOf(t, "data.md", "csv")[0], "story.txt", blocksOf(t, "data.md", "txt")[0],
			"level.json", level, "levels/01.json", level)
		wantText(t, printed(t, dir), statedOutput(example))
	}
}
