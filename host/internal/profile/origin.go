package profile

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
)

// Origin tells the runs of one rules folder from those of another.
type Origin string

// UsualOrigin is that of the rules that the game finds by itself.
const UsualOrigin Origin = "game"

// OriginOf returns the origin of a folder that the player chose, or of none, under the mods that they named.
func OriginOf(folder string, mods ...string) Origin {
	if folder == "" && len(mods) == 0 {
		return UsualOrigin
	}
	paths := []string{canonicalPath(folder)}
	for _, mod := range mods {
		paths = append(paths, canonicalPath(mod))
	}
	sum := sha256.Sum256([]byte(strings.Join(paths, "\x00")))
	return Origin(fmt.Sprintf("%.4x", sum))
}

// canonicalPath gives one spelling to a path, as far as it can.
func canonicalPath(path string) string {
	if path == "" {
		return ""
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}

// isValid reports whether OriginOf could have given o.
func (o Origin) isValid() bool {
	isHash := len(o) == 8 && strings.Trim(string(o), "0123456789abcdef") == ""
	return o == UsualOrigin || isHash
}
