package input

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	gamepadID = regexp.MustCompile(`^[0-9a-f]{32}$`)
	// productID is the usual kind of ID: a bus, a checksum, a vendor, a product and a version.
	productID = regexp.MustCompile(`^(..00)....(....0000....0000.{8})$`)
	// gamepadPart is a button, an axis that may be halved or turned round, or a hat's direction. GLFW keeps each in a byte.
	gamepadPart = regexp.MustCompile(`^([+-]?[ab](1?\d?\d|2[0-4]\d|25[0-5])~?|h(\d|1[0-5])\.(\d|1[0-5]))$`)
	// knownControl is one that GLFW knows, or half of the left stick. SDL has more, such as paddles.
	knownControl = regexp.MustCompile(`^([abxy]|back|start|guide|dp(up|down|left|right)|(left|right)(shoulder|stick|trigger|x|y)|[+-]left[xy])$`)
)

// mapping is one line, such as "03000000341200007856000011010000,My Pad,a:b0,leftx:a0,platform:Linux,".
// GLFW drops a line that it does not understand in silence, and so it gets only what has been checked here.
type mapping struct {
	id string
	// parts has the part of the device that works each control.
	parts map[string]string
}

// parseMapping returns nil for a line that says nothing about this system's gamepads.
func parseMapping(line, goos string) (*mapping, error) {
	// A byte order mark is left in the middle of files that were joined.
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	if line == "" || line[0] == '#' {
		return nil, nil
	}
	id, rest, _ := strings.Cut(line, ",")
	id = strings.ToLower(strings.TrimSpace(id))
	_, fields, _ := strings.Cut(rest, ",")
	// These stand for whole families of gamepads in SDL. GLFW has its own mappings for XInput.
	isFamily := id == "xinput" || id == "hidapi" || id == "default"
	if isFamily || !isForSystem(fields, goos) {
		return nil, nil
	}
	if !gamepadID.MatchString(id) {
		return nil, fmt.Errorf("a mapping begins with an ID of 32 hexadecimal digits, not with %.40q", id)
	}

	// GLFW's IDs have no checksum.
	m := &mapping{id: productID.ReplaceAllString(id, "${1}0000${2}"), parts: map[string]string{}}
	for field := range strings.SplitSeq(fields, ",") {
		if err := m.addField(field); err != nil {
			return nil, err
		}
	}
	if len(m.parts) == 0 {
		return nil, errors.New("a mapping has an ID, a name, and then controls such as a:b0, but this has no control")
	}
	m.moveHalfSticksToDPad()
	return m, nil
}

// isForSystem is true too of a line that names no platform.
func isForSystem(fields, goos string) bool {
	_, rest, isNamed := strings.Cut(strings.ToLower(strings.ReplaceAll(fields, " ", "")), "platform:")
	platform, _, _ := strings.Cut(rest, ",")
	if platform == "macosx" || platform == "macos" {
		platform = "darwin"
	}
	return !isNamed || platform == goos
}

func (m *mapping) addField(field string) error {
	// SDL ignores spaces in a field.
	field = strings.Join(strings.Fields(field), "")
	control, part, hasColon := strings.Cut(field, ":")
	control = strings.ToLower(control)
	switch {
	case field != "" && !hasColon:
		return fmt.Errorf("%.40q should be a control and its place, such as a:b0", field)
	case part == "" || !knownControl.MatchString(control):
		return nil
	case !gamepadPart.MatchString(part):
		return fmt.Errorf("%.40q should name a button, an axis or a hat, such as b0, a1 or h0.4", field)
	}
	m.parts[control] = part
	return nil
}

// moveHalfSticksToDPad saves a mapping that makes a stick out of buttons, which GLFW cannot do. The d-pad steers as well.
func (m *mapping) moveHalfSticksToDPad() {
	for half, direction := range map[string]string{"-leftx": "dpleft", "+leftx": "dpright", "-lefty": "dpup", "+lefty": "dpdown"} {
		if m.parts[half] != "" && m.parts[direction] == "" {
			m.parts[direction] = m.parts[half]
		}
		delete(m.parts, half)
	}
}

// String leaves out the line's own name, which is never shown and may be too long for GLFW.
func (m *mapping) String() string {
	fields := []string{m.id, "gamepad"}
	for _, control := range slices.Sorted(maps.Keys(m.parts)) {
		fields = append(fields, control+":"+m.parts[control])
	}
	return strings.Join(fields, ",")
}
