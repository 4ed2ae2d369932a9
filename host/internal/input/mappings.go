package input

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

const (
	mappingsFile = "gamecontrollerdb.txt"
	// The limits are several times the size of the community's file, and of its lines for one system.
	maxMappingsBytes = 4 << 20
	maxMappings      = 5000
	// maxWrongLines is how many of one source's wrong lines get a warning each.
	maxWrongLines = 3
)

// Mappings tell which button of a gamepad is which, in SDL's format.
type Mappings struct {
	Warnings []error

	goos string
	// byID has a line for each kind of gamepad.
	byID map[string]string
	// file is where the player is told to put more.
	file string
}

// ReadMappings reads those for one system: from gamecontrollerdb.txt in each folder that is not "", then from
// the file that SDL_GAMECONTROLLERCONFIG_FILE names, and then from SDL_GAMECONTROLLERCONFIG. Later ones win.
func ReadMappings(goos string, getenv func(string) string, dirs ...string) Mappings {
	m := Mappings{goos: goos, byID: map[string]string{}, file: mappingsFile}
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		m.file = filepath.Join(dir, mappingsFile)
		if err := m.addFile(m.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			m.warn("%s is not used: %s", m.file, text.Cause(err))
		}
	}
	if file := getenv("SDL_GAMECONTROLLERCONFIG_FILE"); file != "" {
		if err := m.addFile(file); err != nil {
			m.warn("%s, which SDL_GAMECONTROLLERCONFIG_FILE names, is not used: %s", file, text.Cause(err))
		}
	}
	m.addLines("SDL_GAMECONTROLLERCONFIG", getenv("SDL_GAMECONTROLLERCONFIG"))
	return m
}

// String returns the mappings as GLFW reads them.
func (m Mappings) String() string {
	var lines strings.Builder
	for _, line := range m.byID {
		lines.WriteString(line + "\n")
	}
	return lines.String()
}

// FromOtherVersion returns a line for a gamepad, made from that of another version of the same product.
// SDL falls back on those, so its files do not list every version, but GLFW does not.
func (m Mappings) FromOtherVersion(id string) (line string, found bool) {
	const versionAt = 24
	for _, other := range slices.Backward(slices.Sorted(maps.Keys(m.byID))) {
		if productID.MatchString(other) && strings.HasPrefix(id, other[:versionAt]) {
			return id + strings.TrimPrefix(m.byID[other], other), true
		}
	}
	return "", false
}

// ExplainMissing returns the warning for a gamepad that no mapping fits.
func (m Mappings) ExplainMissing(gamepad string) error {
	return fmt.Errorf("the gamepad %.60q has no mapping, so its buttons are unknown. Put a line for it in %s, and start the game again",
		gamepad, m.file)
}

func (m *Mappings) addFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	case info.Size() > maxMappingsBytes:
		return fmt.Errorf("it is larger than %d MiB", maxMappingsBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	lines := text.Decode(content)
	if strings.HasPrefix(strings.TrimSpace(lines), "<") {
		return errors.New("it is a web page; download the raw file")
	}
	m.addLines(path, lines)
	return nil
}

func (m *Mappings) addLines(source, lines string) {
	var number, added, wrong int
	for line := range strings.Lines(lines) {
		number++
		parsed, err := parseMapping(line, m.goos)
		if err != nil {
			wrong++
			if wrong <= maxWrongLines {
				m.warn("%s:%d: %w", source, number, err)
			}
		}
		if parsed == nil {
			continue
		}
		if added == maxMappings {
			m.warn("%s:%d: the rest is not used, since the limit is %d mappings for one system", source, number, maxMappings)
			break
		}
		added++
		m.byID[parsed.id] = parsed.String()
	}
	if wrong > maxWrongLines {
		m.warn("%s has %s in all", source, text.Count(wrong, "wrong line"))
	}
}

func (m *Mappings) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Errorf(format, args...))
}
