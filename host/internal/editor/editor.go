// Package editor opens a file at a line in the user's own text editor.
//
// The file's name may come from a stranger's mod. So it is only ever one argument
// of the editor, as an absolute path, and no shell or system opener gets to see it.
package editor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/google/shlex"
)

// These stand for the file and the line in a command.
const (
	fileMark = "{file}"
	lineMark = "{line}"
)

// ErrNone means that no editor is named or installed.
var ErrNone = errors.New("no editor was found")

// System is the machine on which an editor is looked for.
type System struct {
	// OS is spelt as runtime.GOOS is.
	OS     string
	Getenv func(name string) string
	// LookPath returns the path of an installed program.
	LookPath func(name string) (string, error)
	// Start begins a command without waiting for it. The channel tells how it has ended.
	Start func(Command) (<-chan error, error)
}

// ThisSystem returns the real one.
func ThisSystem() System {
	return System{OS: runtime.GOOS, Getenv: os.Getenv, LookPath: exec.LookPath, Start: start}
}

// Command is a program and its arguments.
type Command struct {
	// Editor is the name that the user knows it by.
	Editor string
	// Args begin with the program's path.
	Args []string
}

// Command returns what opens a file at a line. The editor is that of the setting, unless that is empty.
// Otherwise it is the first that can be used of $VISUAL, $EDITOR and those that are installed.
func (s System) Command(setting, file string, line int) (Command, error) {
	// An absolute path cannot begin with - or +, and so cannot be taken for an option.
	file, err := filepath.Abs(file)
	if err != nil {
		return Command{}, err
	}
	command, err := s.choose(setting)
	fill := strings.NewReplacer(fileMark, file, lineMark, strconv.Itoa(max(line, 1)))
	for i := 1; i < len(command.Args); i++ {
		command.Args[i] = fill.Replace(command.Args[i])
	}
	return command, err
}

func (s System) choose(setting string) (Command, error) {
	if strings.TrimSpace(setting) != "" {
		return s.parse(setting)
	}
	failure := ErrNone
	for _, variable := range []string{"VISUAL", "EDITOR"} {
		words := s.Getenv(variable)
		if strings.TrimSpace(words) == "" {
			continue
		}
		command, err := s.parse(words)
		if err == nil {
			return command, nil
		}
		failure = fmt.Errorf("%w; $%s: %w", failure, variable, err)
	}
	if installed := s.Installed(); len(installed) > 0 {
		return s.parse(installed[0])
	}
	return Command{}, failure
}

// Installed returns a setting for each known editor that can be used here, the likeliest choice first.
func (s System) Installed() (settings []string) {
	for _, known := range knownEditors() {
		for _, name := range known.programs {
			// The zed in sbin is a part of the ZFS file system.
			if command, err := s.parse(name); err == nil && filepath.Base(filepath.Dir(command.Args[0])) != "sbin" {
				settings = append(settings, name)
				break
			}
		}
	}
	return settings
}

// parse turns the user's words into a command that still has its marks.
func (s System) parse(words string) (Command, error) {
	args, err := s.split(words)
	if err != nil {
		return Command{}, err
	}
	name := s.programName(args[0])
	if name == textEditName && s.OS == "darwin" {
		args = []string{"open", "-e"}
	}
	if mayRunFile(s.programName(args[0]), args[1:]) {
		return Command{}, fmt.Errorf("%s might run the file, so name the editor itself", name)
	}
	path, err := s.findProgram(args[0])
	if err != nil {
		return Command{}, err
	}
	known := s.recognise(path)
	command := Command{Editor: name, Args: append([]string{path}, args[1:]...)}
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, fileMark) }) {
		command.Args = append(command.Args, strings.Fields(known.arguments)...)
	}
	if known.needsTerminal || slices.ContainsFunc(args, asksForTerminal) {
		return s.inTerminal(command)
	}
	return command, nil
}

// split follows a shell's quotes, and expands nothing. A program's path needs no quotes if it stands alone.
func (s System) split(words string) ([]string, error) {
	words = strings.TrimSpace(words)
	if _, err := s.LookPath(words); err == nil {
		return []string{words}, nil
	}
	escaped := words
	if s.OS == "windows" {
		escaped = strings.ReplaceAll(words, `\`, `\\`)
	}
	args, err := shlex.Split(escaped)
	if err != nil {
		return nil, fmt.Errorf("a quote is not closed in %s", words)
	}
	if len(args) == 0 {
		return nil, fmt.Errorf("%s names no program", words)
	}
	return args, nil
}

// findProgram also looks where a known editor is installed, since few installers add it to the PATH.
func (s System) findProgram(program string) (string, error) {
	candidates := []string{program}
	if known, isKnown := findKnown(s.programName(program)); isKnown {
		for _, place := range known.places[s.OS] {
			candidates = append(candidates, os.Expand(place, s.Getenv))
		}
	}
	failure := fmt.Errorf("%s is not installed, or is not on the PATH", program)
	for _, candidate := range candidates {
		path, err := s.LookPath(candidate)
		if err != nil {
			continue
		}
		// Windows gives a .cmd or a .bat to its shell, which would act on a & or a % in the file's name.
		if s.OS == "windows" && !strings.EqualFold(filepath.Ext(path), ".exe") {
			failure = fmt.Errorf("%s needs a shell, so name the editor's .exe", path)
			continue
		}
		return path, nil
	}
	return "", failure
}

// recognise follows a link such as Debian's "editor". An unknown editor is taken to have the convention of $EDITOR.
func (s System) recognise(path string) knownEditor {
	target, _ := filepath.EvalSymlinks(path) // On failure it is empty, which is no editor's name.
	for _, program := range []string{path, target} {
		if known, isKnown := findKnown(s.programName(program)); isKnown {
			return known
		}
	}
	return knownEditor{arguments: plusLine}
}

// programName gives "vim" for both /usr/bin/vim.basic and C:\Vim\Vim.exe.
func (s System) programName(path string) string {
	if s.OS == "windows" {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	name := strings.ToLower(filepath.Base(path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}
