package editor

import (
	"fmt"
	"slices"
	"strings"
)

// asksForTerminal recognises the options that keep Emacs from opening a window.
func asksForTerminal(arg string) bool {
	return arg == "-nw" || arg == "--no-window-system" || arg == "--tty"
}

// inTerminal puts a command in a terminal's window. It knows only terminals that take the command
// as separate arguments, because the others join them up and may give them to a shell.
func (s System) inTerminal(command Command) (Command, error) {
	terminals := []string{
		"kitty", "alacritty -e", "wezterm start --", "gnome-terminal --", "konsole -e", "xfce4-terminal -x", "mate-terminal -x", "foot", "xterm -e",
		"conhost",
	}
	preferred := s.programName(s.Getenv("TERMINAL"))
	isPreferred := func(terminal string) bool { return strings.Fields(terminal)[0] == preferred }
	if index := slices.IndexFunc(terminals, isPreferred); index >= 0 {
		terminals = slices.Insert(terminals, 0, terminals[index])
	}
	for _, terminal := range terminals {
		args := strings.Fields(terminal)
		if path, err := s.LookPath(args[0]); err == nil {
			command.Args = slices.Concat([]string{path}, args[1:], command.Args)
			return command, nil
		}
	}
	return Command{}, fmt.Errorf("%s needs a terminal, and none that Windfall knows is installed", command.Editor)
}
