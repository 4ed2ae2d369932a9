package profile

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"windfall/host/internal/testkit"
)

func TestASharedFileGetsItsNameOnlyWhenItIsWhole(t *testing.T) {
	p := &Profile{dir: t.TempDir()}
	dir := filepath.Join(p.dir, sharedFolder)
	path, err := p.SaveShared(time.Time{}, ".gif", func(file io.Writer) error {
		if early, _ := filepath.Glob(filepath.Join(dir, "*.gif")); early != nil {
			t.Errorf("%v is there before it is written", early)
		}
		_, err := io.WriteString(file, "whole")
		return err
	})
	testkit.Must(t, err)
	if _, err := p.SaveShared(time.Time{}, ".gif", func(io.Writer) error { return io.ErrShortWrite }); err == nil {
		t.Error("a failed write gave no error")
	}
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || string(content) != "whole" {
		t.Errorf("the folder has %v, and the file has %q", entries, content)
	}
}
