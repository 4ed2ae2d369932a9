package docs

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

// anchorOf returns the name that GitHub gives to a heading.
func anchorOf(heading string) string {
	kept := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), "")
	return strings.ReplaceAll(kept, " ", "-")
}

// isShipped tells whether the downloads have a file or a folder.
func isShipped(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return slices.Contains([]string{"docs", "examples", "scripts", "assets"}, top) && !strings.HasPrefix(file, "docs/dev")
}

func TestEveryLinkLeadsSomewhereInACloneAndInADownload(t *testing.T) {
	pages := manual.Pages(t)
	anchors := map[string][]string{}
	for _, page := range pages {
		for _, heading := range page.Headings() {
			anchors[page.Path] = append(anchors[page.Path], anchorOf(heading))
		}
	}
	isLinked := map[string]bool{"README.md": true}
	for _, page := range pages {
		for _, link := range page.Links() {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := page.Path
			if file != "" {
				target = path.Join(path.Dir(page.Path), file)
				isLinked[target] = true
			}
			_, err := os.Stat(filepath.Join(testkit.Repository(), target))
			switch {
			case err != nil:
				t.Errorf("%s: there is no file for %s", page.Path, link)
			case anchor != "" && !slices.Contains(anchors[target], anchor):
				t.Errorf("%s: there is no heading for %s", page.Path, link)
			case isShipped(page.Path) && !isShipped(target):
				t.Errorf("%s: the downloads leave out %s", page.Path, link)
			}
		}
	}
	for _, page := range pages {
		if !isLinked[page.Path] {
			t.Errorf("no page links to %s", page.Path)
		}
	}
}
