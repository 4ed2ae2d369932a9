package profile

import (
	"bytes"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"windfall/host/internal/testkit"
)

// A limit on the size of files fails a write half-way, as a full disk does.
func TestAFullDiskLeavesTheOldFileWhole(t *testing.T) {
	// The limit holds for a whole process, and would also fail the log that go test keeps.
	const inOwnProcess = "WINDFALL_TEST_FULL_DISK"
	if os.Getenv(inOwnProcess) == "" {
		command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), inOwnProcess+"=1")
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}

	dir := t.TempDir()
	p := open(t, dir)
	p.recordNow(scoreOf("endless", 1))
	before := read(t, dir, "scores.json")

	var usual syscall.Rlimit
	testkit.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 50, Max: usual.Max}))
	p.changeBoth()
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	p.wantTold(t, "settings.json cannot be saved (file too large)", "scores.json cannot be saved")
	if files, _ := os.ReadDir(dir); len(files) != 2 || !bytes.Equal(read(t, dir, "scores.json"), before) {
		t.Errorf("the folder has %v, and the scores are %s", files, read(t, dir, "scores.json"))
	}
	p.Close()
	open(t, dir).wantBothChanged(t)
}
