package editor

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// machine has only the programs at some paths, of which those in a folder called bin are on its PATH.
func machine(system string, variables map[string]string, programs ...string) System {
	return System{
		OS:     system,
		Getenv: func(name string) string { return variables[name] },
		LookPath: func(name string) (string, error) {
			for _, path := range programs {
				bare := strings.TrimSuffix(path, filepath.Ext(path))
				if name == path || strings.HasSuffix(bare, "bin/"+name) {
					return path, nil
				}
			}
			return "", exec.ErrNotFound
		},
	}
}

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	file, _ := filepath.Abs("a.lua")
	windows := map[string]string{"LOCALAPPDATA": `C:\Me`, "ProgramFiles(x86)": `C:\Old`}
	const codeExe, notepadPlus = `C:\Me\Programs\Microsoft VS Code\Code.exe`, `C:\Old\Notepad++\notepad++.exe`
	for name, c := range map[string]struct {
		system  System
		setting string
		want    string
	}{
		"the first installed": {machine("linux", nil, "/x/bin/gedit", "/x/bin/code"), "", "/x/bin/code|--goto|FILE:12"},
		"Sublime":             {machine("linux", nil, "/x/bin/subl"), "", "/x/bin/subl|FILE:12"},
		"Kate":                {machine("linux", nil, "/x/bin/kate"), "", "/x/bin/kate|--line|12|FILE"},
		"not the zed of ZFS":  {machine("linux", nil, "/x/sbin/zed", "/x/bin/mousepad"), "", "/x/bin/mousepad|--line=12|FILE"},
		"VISUAL before EDITOR": {
			machine("linux", map[string]string{"VISUAL": "zed --wait", "EDITOR": "gedit"}, "/x/bin/zed", "/x/bin/gedit"), "", "/x/bin/zed|--wait|FILE:12",
		},
		"the setting before both": {machine("linux", map[string]string{"VISUAL": "zed"}, "/x/bin/zed", "/x/bin/gedit"), "gedit", "/x/bin/gedit|+12|FILE"},
		"an unknown one":          {machine("linux", map[string]string{"EDITOR": "/my tools/ed"}, "/my tools/ed"), "", "/my tools/ed|+12|FILE"},
		"marks and quotes":        {machine("linux", nil, "/my tools/ed"), `"/my tools/ed" -l {line} '$HOME' at={file}`, "/my tools/ed|-l|12|$HOME|at=FILE"},
		"in a terminal": {
			machine("linux", map[string]string{"EDITOR": "vim", "TERMINAL": "xterm"}, "/x/bin/vim", "/x/bin/kitty", "/x/bin/xterm"), "", "/x/bin/xterm|-e|/x/bin/vim|+12|FILE",
		},
		"Emacs with no window": {machine("linux", nil, "/x/bin/emacs", "/x/bin/kitty"), "emacs -nw", "/x/bin/kitty|/x/bin/emacs|-nw|+12|FILE"},
		"with no terminal":     {machine("linux", map[string]string{"EDITOR": "nano"}, "/x/bin/nano", "/x/bin/gedit"), "", "/x/bin/gedit|+12|FILE"},
		"past an opener":       {machine("linux", map[string]string{"VISUAL": "xdg-open"}, "/x/bin/xdg-open", "/x/bin/xed"), "", "/x/bin/xed|+12|FILE"},
		"past code.cmd":        {machine("windows", windows, "C:/bin/code.cmd", codeExe), "", codeExe + "|--goto|FILE:12"},
		"Notepad++":            {machine("windows", windows, "C:/bin/notepad.exe", notepadPlus), "", notepadPlus + "|-n12|FILE"},
		"backslashes":          {machine("windows", nil, notepadPlus), `"` + notepadPlus + `" -nosession`, notepadPlus + "|-nosession|-n12|FILE"},
		"Notepad":              {machine("windows", nil, "C:/bin/notepad.exe"), "", "C:/bin/notepad.exe|FILE"},
		"TextEdit":             {machine("darwin", nil, "/x/bin/open", "/x/bin/vim"), "", "/x/bin/open|-e|FILE"},
	} {
		command, err := c.system.Command(c.setting, "a.lua", 12)
		if got := strings.ReplaceAll(strings.Join(command.Args, "|"), file, "FILE"); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestNoShellOrOpenerIsGivenTheFile(t *testing.T) {
	system := machine("windows", nil, "C:/bin/edit.cmd", "C:/bin/cmd.exe", "C:/bin/open.exe", "C:/bin/vim.exe", "C:/bin/bash.exe")
	for setting, want := range map[string]string{
		"edit":                 "needs a shell",
		"cmd /c start {file}":  "might run the file",
		`bash -c "vim {file}"`: "might run the file",
		"open":                 "might run the file",
		"vim":                  "needs a terminal",
		"missing":              "missing is not installed",
		`"vim`:                 "a quote is not closed",
		"# nothing":            "names no program",
		"":                     "no editor was found",
	} {
		_, err := system.Command(setting, "a.lua", 1)
		testkit.WantError(t, err, want)
	}
}

func TestAnOddNameReachesARealProgramAsOneArgument(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for an editor is a shell script")
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	testkit.Must(t, err)
	t.Chdir(dir)
	testkit.Must(t, os.WriteFile("my editor", []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" > got\n"), 0o755))
	system := ThisSystem()
	for _, name := range []string{"-c.lua", "+q.lua", "a b; $HOME 'c' & {line}.lua"} {
		command, err := system.Command(filepath.Join(dir, "my editor"), name, 7)
		testkit.Must(t, err)
		ended, err := system.Start(command)
		testkit.Must(t, err)
		testkit.Must(t, <-ended)
		got, err := os.ReadFile("got")
		testkit.Must(t, err)
		if want := []string{"+7", filepath.Join(dir, name), ""}; !slices.Equal(strings.Split(string(got), "\n"), want) {
			t.Errorf("the editor got %q, want %q", got, want)
		}
	}
}
