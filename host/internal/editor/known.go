package editor

import (
	"slices"
	"strings"
)

// The ways in which editors are told a file and a line.
const (
	plusLine   = "+{line} {file}"
	lineOption = "--line {line} {file}"
	colonLine  = "{file}:{line}"
	gotoOption = "--goto {file}:{line}"
)

// textEditName is the setting for the editor of macOS, which has no command of its own.
const textEditName = "textedit"

// knownEditor is one whose command line is known.
type knownEditor struct {
	// programs are its names, in lower case and with no extension.
	programs      []string
	arguments     string
	needsTerminal bool
	// places are where each system's installer puts it.
	places map[string][]string
}

// knownEditors begins with those that people install by choice, and ends with those that come with a system.
func knownEditors() []knownEditor {
	editors := []knownEditor{
		{programs: []string{"code", "code-oss"}, arguments: gotoOption, places: map[string][]string{
			"windows": {`${LOCALAPPDATA}\Programs\Microsoft VS Code\Code.exe`, `${ProgramFiles}\Microsoft VS Code\Code.exe`},
			"darwin":  {"/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"},
		}},
		{programs: []string{"codium", "vscodium"}, arguments: gotoOption, places: map[string][]string{
			"windows": {`${LOCALAPPDATA}\Programs\VSCodium\VSCodium.exe`, `${ProgramFiles}\VSCodium\VSCodium.exe`},
		}},
		{programs: []string{"subl", "sublime_text"}, arguments: colonLine, places: map[string][]string{
			"windows": {`${ProgramFiles}\Sublime Text\subl.exe`},
			"darwin":  {"/Applications/Sublime Text.app/Contents/SharedSupport/bin/subl"},
		}},
		{programs: []string{"zeditor", "zed"}, arguments: colonLine},
		{programs: []string{"notepad++"}, arguments: "-n{line} {file}", places: map[string][]string{
			"windows": {`${ProgramFiles}\Notepad++\notepad++.exe`, `${ProgramFiles(x86)}\Notepad++\notepad++.exe`},
		}},
	}
	add := func(names string, like knownEditor) {
		for name := range strings.FieldsSeq(names) {
			like.programs = []string{name}
			editors = append(editors, like)
		}
	}
	add("cursor code-insiders", knownEditor{arguments: gotoOption})
	add("zbstudio", knownEditor{arguments: colonLine})
	add("idea idea64 goland goland64 mate kate kwrite", knownEditor{arguments: lineOption})
	add("bbedit geany gvim mvim emacs gnome-text-editor gedit xed pluma", knownEditor{arguments: plusLine})
	add("mousepad", knownEditor{arguments: "--line={line} {file}"})
	add("notepad "+textEditName+" open", knownEditor{arguments: "{file}"})
	add("hx helix", knownEditor{arguments: colonLine, needsTerminal: true})
	add("nvim micro kak nano vim vi pico joe mcedit", knownEditor{arguments: plusLine, needsTerminal: true})
	return editors
}

func findKnown(program string) (knownEditor, bool) {
	for _, known := range knownEditors() {
		if slices.Contains(known.programs, program) {
			return known, true
		}
	}
	return knownEditor{}, false
}

// mayRunFile is true of a shell, and of an opener that gives a .lua file to whichever program has claimed those.
func mayRunFile(program string, args []string) bool {
	if program == "open" {
		// With one of these options, the opener of macOS uses a text editor or the program that is named.
		return !slices.ContainsFunc(args, func(arg string) bool { return arg == "-e" || arg == "-t" || arg == "-a" || arg == "-b" })
	}
	const (
		shells  = "sh bash dash zsh fish ksh csh tcsh cmd powershell pwsh wsl "
		openers = "xdg-open gio gnome-open kde-open kde-open5 kioclient exo-open mimeopen wslview start explorer rundll32"
	)
	return slices.Contains(strings.Fields(shells+openers), program)
}
