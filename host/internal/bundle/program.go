package bundle

import (
	"bytes"
	"debug/buildinfo"
	"strings"
	"time"
)

// ProgramName is that of Windfall's own program, with which the names of its downloads begin.
const ProgramName = "windfall"

// Program is an executable file, and what Go has stamped on it.
type Program struct {
	Content []byte
	System  System
	Version string
	// Committed is zero for a program that was built outside a repository.
	Committed time.Time
}

// ParseProgram fails for anything that Go did not build.
func ParseProgram(content []byte) (Program, error) {
	info, err := buildinfo.Read(bytes.NewReader(content))
	if err != nil {
		return Program{}, err
	}
	program := Program{Content: content, Version: strings.Trim(info.Main.Version, "()")}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "GOOS":
			program.System.OS = setting.Value
		case "GOARCH":
			program.System.Arch = setting.Value
		case "vcs.time":
			program.Committed, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return program, err
}
