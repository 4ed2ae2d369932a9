package main

import (
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func TestADownloadHasTheManualButNotTheContributorsPages(t *testing.T) {
	t.Chdir(testkit.Repository())
	files, err := besideTheProgram(targets()[0], "v1.2.3")
	testkit.Must(t, err)
	has := func(prefix string) bool {
		for path := range files {
			if strings.HasPrefix(path, prefix) {
				return true
			}
		}
		return false
	}
	for _, wanted := range []string{"docs/playing.md", "docs/reference/", "docs/images/"} {
		if !has(wanted) {
			t.Errorf("the download lacks %s", wanted)
		}
	}
	if has("docs/dev/") {
		t.Error("the download has docs/dev/")
	}
}
