package app

import (
	"path/filepath"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

func TestEachScreenshotGetsAFileOfItsOwn(t *testing.T) {
	const presses = 2*maxExports + 1
	dir := t.TempDir()
	r := newRig(t, "", storingIn(dir))
	for range presses {
		r.frame(0, input.KeyF12)
	}
	testkit.Must(t, r.Close())
	if files, _ := filepath.Glob(filepath.Join(dir, "screenshots", "2026-10-01-120000*.png")); len(files) != presses || len(r.errors) > 0 {
		t.Errorf("the files are %v, and the errors %v", files, r.errors)
	}
}

func TestAScreenshotThatCannotBeSavedSaysWhy(t *testing.T) {
	for want, dir := range map[string]string{"no folder": "", "screenshots": testkit.WriteAll(t, t.TempDir(), "screenshots", "a file")} {
		r := newRig(t, "", storingIn(dir))
		r.frame(0, input.KeyF12)
		testkit.Must(t, r.Close())
		if len(r.errors) != 1 {
			t.Fatalf("the errors are %v", r.errors)
		}
		testkit.WantError(t, r.errors[0], "cannot save the screenshot", want)
	}
}
