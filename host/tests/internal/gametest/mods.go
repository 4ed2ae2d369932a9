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
	return findingsOf(t, sources, check.Options{FirstSeed: 1, Seeds: 1, Ticks: ticks})
}

// FindingsIn is a quicker Findings for the shipped game: only its bot plays, in one mode and with the default options.
func FindingsIn(t testing.TB, mode string, sources pack.Sources, ticks int) []string {
	options := check.Options{FirstSeed: 1, Seeds: 1, Ticks: ticks, Mode: mode, BotOnly: true, OptionFlags: []string{"open_all=off"}}
	return findingsOf(t, sources, options)
}

func findingsOf(t testing.TB, sources pack.Sources, options check.Options) []string {
	report, err := check.Check(t.Context(), sources.Read(), options)
	testkit.Must(t, err)
	var findings []string
	for _, finding := range report.Findings {
		findings = append(findings, fmt.Sprint(finding.Kind, ": ", finding.Err))
	}
	return findings
}
