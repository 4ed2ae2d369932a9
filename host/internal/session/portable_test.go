package session

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// These hashes may never change: every recorded run depends on the same results.
func TestTheGoldenHash(t *testing.T) {
	for file, goldenHash := range map[string]string{
		"portable.lua": "a71c20b43d90e30b", "swarms.lua": "ec7d97ba6d7be4d8", "text.lua": "ed5ee31a908d688c",
	} {
		source, err := os.ReadFile("testdata/" + file)
		testkit.Must(t, err)
		steps := 300
		s, err := New(Options{Scheduler: loop.Fixed(), Bot: true, MaxSteps: &steps})
		testkit.Must(t, err)
		testkit.Must(t, s.Start(vm.Compile(testkit.Files("main.lua", string(source))), rules.Setup{Seed: 1}))
		for s.Playing() {
			s.Advance(time.Second/50, nil)
		}
		summary, err := s.Summarize()
		testkit.Must(t, err)
		if summary.Ticks != steps || summary.Hash != goldenHash {
			t.Errorf("%s: after %d ticks the hash is %s, want %s", file, summary.Ticks, summary.Hash, goldenHash)
		}
	}
}

func TestOtherCPUsGiveTheGoldenHash(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other CPUs are tried from Linux on x86-64")
	}
	// An edit can change the code for arm64 alone. Listing the sources keeps go test's cache from hiding that.
	testkit.Must(t, filepath.WalkDir("..", func(_ string, _ fs.DirEntry, err error) error { return err }))
	for _, setting := range []string{"GODEBUG=cpu.fma=off", "GOAMD64=v3", "GOARCH=arm64"} {
		t.Run(setting, func(t *testing.T) {
			command := exec.Command("go", "test", "-count=1", "-vet=off", "-v", "-run=^TestTheGoldenHash$")
			command.Env = append(os.Environ(), "CGO_ENABLED=0", setting)
			switch {
			case setting == "GOARCH=arm64":
				command.Args = append(command.Args, "-exec", testkit.Tool(t, "qemu-aarch64"))
			case setting == "GOAMD64=v3" && !cpu.X86.HasAVX2:
				command.Args = append(command.Args, "-exec", testkit.Tool(t, "qemu-x86_64")+" -cpu max")
			}
			if out, err := command.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestTheGoldenHash") {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
