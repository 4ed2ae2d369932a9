package scene

import (
	"testing"
)

func TestColoursAreReadAsInCSS(t *testing.T) {
	for written, want := range map[string]uint32{
		"#f80":          0xFF8800FF,
		"#f008":         0xFF000088,
		"#1234":         0x11223344,
		"#A1b2C3":       0xA1B2C3FF,
		"#12345678":     0x12345678,
		"Tomato":        0xFF6347FF,
		"transparent":   0x00000000,
		"RebeccaPurple": 0x663399FF,
	} {
		if got, ok := ParseColor(written); !ok || got != Color(want) {
			t.Errorf("%s is %v, %v; want %08X", written, got, ok, want)
		}
	}
	for _, written := range []string{"", "#", "#12", "#12345", "#1234567", "#123456789", "#ggg", "#+123", "f00", "reddish"} {
		if got, ok := ParseColor(written); ok {
			t.Errorf("%q was taken for %v", written, got)
		}
	}
}
