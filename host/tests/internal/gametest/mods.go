package gametest

import (
	"fmt"
	"path/filepath"
	"testing"

	"windfall/host/internal/check"
	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
)

// Example returns a path in the examples, such as "mods/plums".
func Example(name string) string {
	return filepath.Join(testkit.Repository(), "examples", filepath.FromSlash(name))
}

// WriteMod writes a mod of one file, m.lua, and returns its path.
func WriteMod(t testing.TB, source string) string {
	path := filepath.Join(t.TempDir(), "m.lua")
	testkit.Write(t, path, source)
	return path
}

// Findings returns what windfall check finds in one seed, each as "kind: message".
func Findings(t testing.TB, sources pack.Sources, ticks int) []string {
	report, err := check.Check(t.Context(), sources.Read(), check.Options{FirstSeed: 1, Seeds: 1, Ticks: ticks})
	testkit.Must(t, err)
	var findings []string
	for _, finding := range report.Findings {
		findings = append(findings, fmt.Sprint(finding.Kind, ": ", finding.Err))
	}
	return findings
}
