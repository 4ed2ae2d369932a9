// Package cli runs the scripts in testdata against the command line.
package cli

import (
	"image/color"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) {
	program.Main(m, map[string]func(){"cave-hop": program.Windfall, "cave": program.Windfall, "boss": program.Windfall})
}

func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		// On Windows, raylib-go unpacks its libraries there before main.
		Setup: func(env *testscript.Env) error {
			env.Setenv("LocalAppData", os.Getenv("LocalAppData"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// cut FILE N takes N bytes off the end of a file.
			"cut": func(ts *testscript.TestScript, _ bool, args []string) {
				n, err := strconv.Atoi(args[1])
				ts.Check(err)
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-n)))
			},
			// numbered FILE N LINE adds N lines to a file. Each # in a line becomes its number.
			"numbered": func(ts *testscript.TestScript, _ bool, args []string) {
				n, err := strconv.Atoi(args[1])
				ts.Check(err)
				content := ts.ReadFile(args[0])
				for i := range n {
					content += strings.ReplaceAll(args[2], "#", strconv.Itoa(i+1)) + "\n"
				}
				testkit.Write(t, ts.MkAbs(args[0]), content)
			},
			// png FILE writes a picture of 2 by 2 pixels.
			"png": func(ts *testscript.TestScript, _ bool, args []string) {
				testkit.Write(t, ts.MkAbs(args[0]), testkit.PNG(t, 2, 2, color.White))
			},
			// zip FILE PATH... zips some files under their paths.
			"zip": func(ts *testscript.TestScript, _ bool, args []string) {
				var entries []string
				for _, path := range args[1:] {
					entries = append(entries, path, ts.ReadFile(path))
				}
				testkit.Write(t, ts.MkAbs(args[0]), testkit.Zip(t, entries...))
			},
			// exits CODE ARGS... runs windfall and checks its exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := program.ExitCode(ts.Exec("windfall", args[1:]...)); strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit code %d, want %s", got, args[0])
				}
			},
		},
	})
}
