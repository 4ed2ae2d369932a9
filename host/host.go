// Package host is Windfall's command line. It wires the parts together.
package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"windfall/host/internal/export"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
)

// The exit codes of the command line's contract.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

type commandLine struct {
	Version kong.VersionFlag `help:"Print the name of this build."`

	Play    playCommand    `cmd:"" default:"withargs" help:"Open the game. This is the default."`
	Run     runCommand     `cmd:"" help:"Play the same run with no window, as fast as it goes."`
	Compare compareCommand `cmd:"" help:"Play one run under each scheduler, on several traces of frame times."`
	Replay  replayCommand  `cmd:"" help:"Watch a replay."`
	Verify  verifyCommand  `cmd:"" help:"Play a replay again with no window, and check that it is the run that was recorded."`
	Render  renderCommand  `cmd:"" help:"Draw a replay as a picture, a GIF or a video."`
	Why     whyCommand     `cmd:"" help:"Find the tick, the file and the line that last changed a value in a replay."`
	Ask     askCommand     `cmd:"" help:"Give the value of a Lua expression at each tick of a replay."`
	New     newCommand     `cmd:"" help:"Start a mod, or a copy of the rules."`
	Check   checkCommand   `cmd:"" help:"Test rules and mods, with no window."`
	Pack    packCommand    `cmd:"" help:"Check a mod or a game, and zip it for a friend."`
	Export  exportCommand  `cmd:"" help:"Make a stand-alone game of a game or a mod, for players who have no Windfall."`
}

const description = `An arcade game whose rules are Lua files that you edit while you play.

Examples:

  windfall                             play; saving a script changes the game
  windfall new my-mod                  start a mod
  windfall --mod my-mod                play with it
  windfall check my-mod                look for its mistakes
  windfall pack my-mod                 zip it for a friend
  windfall export my-game              make a stand-alone game
  windfall --scripts my-rules          play other rules
  windfall game.zip                    play a zipped game
  windfall run --bot --seed 7 --json   let the bot play a run, with no window
  windfall replay best.replay          watch a recorded run
  windfall render FILE --out x.gif     make a clip of one`

// environment is what a command needs of the process.
type environment struct {
	// ctx is done once the user has interrupted.
	ctx            context.Context
	builtin        fs.FS
	stdout, stderr io.Writer
	// standalone is nil unless the program is an exported game.
	standalone *export.Standalone
	// onTerminal is set if stderr is a terminal.
	onTerminal bool
	// doubleClicked is set if nobody can read stderr.
	doubleClicked bool
}

// Main runs a command line and returns its exit code. The built-in rules and
// assets are the folders scripts and assets of builtin. Call it from the main
// goroutine.
func Main(args []string, builtin fs.FS) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt then kills the process.
	defer runtime.KeepAlive(make([]byte, vm.HeapBallast))
	env := &environment{ctx: ctx, builtin: builtin, stdout: os.Stdout, stderr: os.Stderr}
	if len(args) == 0 {
		env.doubleClicked = leaveOwnConsole()
	}
	if info, err := os.Stderr.Stat(); err == nil {
		env.onTerminal = info.Mode()&fs.ModeCharDevice != 0
	}

	var err error
	env.standalone, err = export.FindStandalone(executablePath())
	if err != nil {
		env.fail(err)
		return exitFailure
	}

	// Kong asks to exit once it has printed the help or the version.
	answered := false
	parser := kong.Must(&commandLine{},
		kong.Name("windfall"), kong.Description(description), kong.Vars{"version": version()},
		kong.WithHyphenPrefixedParameters(true),
		kong.Exit(func(int) { answered = true }))
	if env.standalone != nil {
		renameCommandLine(parser.Model, env.standalone)
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return exitSuccess
	case err != nil:
		env.fail(fmt.Errorf("%w\nSee %s --help", err, env.programName()))
		return exitUsage
	}
	if err := command.Run(env); err != nil {
		env.fail(err)
		if errors.Is(err, rules.ErrNoSuchMode) || errors.Is(err, rules.ErrWrongOption) {
			return exitUsage
		}
		return exitFailure
	}
	return exitSuccess
}
