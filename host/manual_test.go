package host

import (
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"windfall/host/internal/testkit/manual"
)

func TestTheManualListsEveryCommandAndFlag(t *testing.T) {
	program := kong.Must(&commandLine{}, kong.Name("windfall")).Model.Node
	wantFlagsListed(t, program)
	var commands []string
	for _, command := range program.Children {
		commands = append(commands, command.Name)
		wantFlagsListed(t, command)
	}

	var listed []string
	for _, entry := range manual.Listed(t, "commands") {
		listed = append(listed, strings.Fields(entry.Code)[1]) // The first word is the program's name.
	}
	wantSameNames(t, "commands", listed, commands)
}

func wantFlagsListed(t *testing.T, command *kong.Node) {
	t.Helper()
	var listed, flags []string
	for _, entry := range manual.Listed(t, "flags-"+command.Name) {
		listed = append(listed, strings.Fields(entry.Code)[0])
	}
	for _, flag := range command.Flags {
		flags = append(flags, "--"+flag.Name)
	}
	wantSameNames(t, "flags of "+command.Name, listed, flags)
}

func wantSameNames(t *testing.T, what string, listed, actual []string) {
	t.Helper()
	slices.Sort(listed)
	slices.Sort(actual)
	if !slices.Equal(listed, actual) {
		t.Errorf("the manual's %s are %v, want %v", what, listed, actual)
	}
}
