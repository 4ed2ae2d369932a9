package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

type target struct {
	os, arch string
	cgo      bool
}

// targets lists the downloads. Linux needs cgo, since the raylib that is bundled for it wants glibc 2.38.
func targets() []target {
	return []target{{"linux", runtime.GOARCH, true}, {"windows", "amd64", false}, {"darwin", "arm64", false}, {"darwin", "amd64", false}}
}

func (t target) String() string { return strings.Replace(t.os, "darwin", "macos", 1) + "-" + t.arch }

// goTool runs the go command for the target, and returns its output. The code must run on the oldest CPUs.
func (t target) goTool(args ...string) (string, error) {
	cgo := "0"
	if t.cgo {
		cgo = "1"
	}
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED="+cgo, "GOAMD64=v1", "GOARM64=v8.0")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// build is a program, and what Go has stamped on it.
type build struct {
	program   []byte
	version   string
	committed time.Time
}

func (t target) build() (b build, err error) {
	scratch, err := os.MkdirTemp("", "windfall-dist-")
	if err != nil {
		return b, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "windfall")
	if _, err := t.goTool("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", path, "."); err != nil {
		return b, err
	}
	b.program, err = os.ReadFile(path)
	if err != nil {
		return b, err
	}
	info, err := buildinfo.Read(bytes.NewReader(b.program))
	if err != nil {
		return b, err
	}
	b.version = strings.Trim(info.Main.Version, "()")
	b.committed = time.Now() // Outside a repository there is no commit.
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			b.committed, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return b, err
}
