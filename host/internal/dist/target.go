package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"windfall/host/internal/bundle"
)

type target struct{ bundle.System }

// targets lists the downloads.
func targets() []target {
	on := func(os, arch string) target { return target{bundle.System{OS: os, Arch: arch}} }
	return []target{on("linux", runtime.GOARCH), on("windows", "amd64"), on("darwin", "arm64"), on("darwin", "amd64")}
}

// needsCgo is true of Linux, since the raylib that is bundled for it wants glibc 2.38.
func (t target) needsCgo() bool { return t.OS == "linux" }

// goTool runs the go command for the target, and returns its output. The code must run on the oldest CPUs.
func (t target) goTool(args ...string) (string, error) {
	cgo := "0"
	if t.needsCgo() {
		cgo = "1"
	}
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+t.OS, "GOARCH="+t.Arch, "CGO_ENABLED="+cgo, "GOAMD64=v1", "GOARM64=v8.0")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func (t target) build() (bundle.Program, error) {
	scratch, err := os.MkdirTemp("", "windfall-dist-")
	if err != nil {
		return bundle.Program{}, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, bundle.ProgramName)
	if _, err := t.goTool("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", path, "."); err != nil {
		return bundle.Program{}, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return bundle.Program{}, err
	}
	return bundle.ParseProgram(content)
}
