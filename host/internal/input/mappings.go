package input

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	byID map[string]*mapping
	// file is where the player is told to put more.
	file string
}

// ReadMappings reads those for one system: from gamecontrollerdb.txt in each folder that is not "", then from
// the file that SDL_GAMECONTROLLERCONFIG_FILE names, and then from SDL_GAMECONTROLLERCONFIG. Later ones win.
func ReadMappings(goos string, getenv func(string) string, dirs ...string) Mappings {
	m := Mappings{goos: goos, byID: map[string]*mapping{}, file: mappingsFile}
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
		lines.WriteString(line.String() + "\n")
	}
	return lines.String()
}

// Joystick describes a device that no mapping fits as it stands.
type Joystick struct {
	// ID and the counts are unknown on Windows.
	Name, ID            string
	Axes, Buttons, Hats int
}

// Adapt returns a line for a device, made from its own or from that of another version of the same product. SDL's
// files rely on two things that GLFW does not do: it falls back on other versions, and it ignores parts that a device lacks.
func (m Mappings) Adapt(device Joystick) (line string, found bool) {
	closest := m.closestTo(device.ID)
	if closest == nil {
		return "", false
	}
	adapted := &mapping{id: device.ID, parts: maps.Clone(closest.parts)}
	maps.DeleteFunc(adapted.parts, func(_, part string) bool { return !device.has(part) })
	return adapted.String(), len(adapted.parts) > 0
}

func (m Mappings) closestTo(id string) *mapping {
	if own := m.byID[id]; own != nil {
		return own
	}
	const versionAt = 24
	for _, other := range slices.Backward(slices.Sorted(maps.Keys(m.byID))) {
		if productID.MatchString(other) && strings.HasPrefix(id, other[:versionAt]) {
			return m.byID[other]
		}
	}
	return nil
}

// has takes a part that parseMapping has accepted, such as b3, -a1~ or h0.4.
func (j Joystick) has(part string) bool {
	part, _, _ = strings.Cut(strings.Trim(part, "+-~"), ".")
	index, _ := strconv.Atoi(part[1:])
	counts := map[byte]int{'a': j.Axes, 'b': j.Buttons, 'h': j.Hats}
	return index < counts[part[0]]
}

// ExplainMissing returns the warning for a gamepad that no mapping fits.
func (m Mappings) ExplainMissing(device Joystick) error {
	which := "it"
	if device.ID != "" {
		which = "its ID " + device.ID
	}
	return fmt.Errorf("the gamepad %.60q has no mapping, so its buttons are unknown. Put a line for %s in %s, and start the game again",
		device.Name, which, m.file)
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
		m.byID[parsed.id] = parsed
	}
	if wrong > maxWrongLines {
		m.warn("%s has %s in all", source, text.Count(wrong, "wrong line"))
	}
}

func (m *Mappings) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Errorf(format, args...))
}
