package docs

import (
	"image/color"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

// reader does what the tutorial says, in a folder of its own.
type reader struct {
	t                 *testing.T
	dir, main, output string
	// tick is where the console's last when has gone.
	tick string
}

func (r *reader) windfall(args ...string) (exit int) {
	command := exec.Command("windfall", args...)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	r.output = string(output)
	return program.ExitCode(err)
}

// play lets the bot play with no window.
func (r *reader) play(flags ...string) {
	r.t.Helper()
	if r.windfall(append([]string{"run", "--bot", "--ticks", "1500"}, flags...)...) != 0 {
		r.t.Fatalf("with this main.lua:\n%s\n%s", r.main, r.output)
	}
}

func (r *reader) write(main string) {
	r.main = main
	testkit.Write(r.t, filepath.Join(r.dir, "acorns", "main.lua"), main)
}

// save writes the mod's main.lua, and checks that the game still plays.
func (r *reader) save(main string) {
	r.write(main)
	r.play("--mod", "acorns")
}

// command runs a command of the tutorial. One that would open a window is run with none.
func (r *reader) command(words []string) {
	switch words[1] {
	case "--start":
		r.play(words[2:]...)
	case "run":
		r.play(append(words[2:], "--ticks", "200")...)
	case "check":
		r.windfall(append(words[1:], "--ticks", "1500", "--seeds", "1", "--mode", "harvest")...)
	case "pack":
		if r.windfall(append(words[1:], "--ticks", "200", "--seeds", "1")...) != 0 {
			r.t.Fatal(r.output)
		}
	default:
		if r.windfall(words[1:]...) != 0 {
			r.t.Fatal(r.output)
		}
	}
}

// withoutLineNumbers is for comparing, since those depend on how many blank lines the reader leaves.
func withoutLineNumbers(text string) string {
	return regexp.MustCompile(`:\d+:?|\d+ \|`).ReplaceAllString(text, "")
}

// console asks a replay what the reader asks the game. The answer to a why must have the line that the tutorial shows.
func (r *reader) console(block string) {
	typed, shown, _ := strings.Cut(block, "\n")
	word, question, _ := strings.Cut(strings.TrimPrefix(typed, "> "), " ")
	const lastRun = "asked.replay"
	switch word {
	case "when":
		r.play("--mod", "acorns", "--ticks", "600", "--record", lastRun)
		r.command([]string{"windfall", "ask", lastRun, question})
		firstTrue := regexp.MustCompile(`(\d+)  true`).FindStringSubmatch(r.output)
		if firstTrue == nil {
			r.t.Fatalf("%s is never true:\n%s", question, r.output)
		}
		r.tick = firstTrue[1]
	case "why":
		r.command([]string{"windfall", "why", lastRun, question, "--tick", r.tick})
		want := strings.Join(strings.Fields(withoutLineNumbers(shown))[1:], " ")
		if !strings.Contains(withoutLineNumbers(r.output), want) {
			r.t.Errorf("why does not say %q:\n%s", want, r.output)
		}
	default:
		r.t.Fatalf("the test cannot type %q", typed)
	}
}

func TestTheTutorialGoesFromOneNumberToAZip(t *testing.T) {
	t.Parallel()
	r := &reader{t: t, dir: t.TempDir()}
	beforeLastPiece, hasFoundBug := "", false
	chapters, _ := tutorialParts(t)
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(chapters, -1) {
		language, code := block[1], block[2]
		switch language {
		case "sh":
			for line := range strings.Lines(code) {
				r.command(strings.Fields(line))
			}
		case "console":
			r.console(code)
			hasFoundBug = true
		case "lua":
			if hasFoundBug {
				// This piece takes the place of the one with the bug.
				r.main, hasFoundBug = beforeLastPiece, false
			}
			beforeLastPiece = r.main
			if strings.Contains(code, "knock") {
				testkit.WriteAll(t, filepath.Join(r.dir, "acorns", "assets"),
					"acorn.png", testkit.PNG(t, 50, 50, color.Black), "knock.wav", testkit.Read(t, "assets/tick.wav"))
			}
			r.write(r.main + code)
			// The chapter on hunting a bug has commands that play its pieces.
			if !strings.Contains(code, "state.basket") {
				r.play("--mod", "acorns")
			}
		case "json":
			testkit.Write(t, filepath.Join(r.dir, "acorns", "mod.json"), code)
		case "text":
			for line := range strings.Lines(withoutLineNumbers(code)) {
				if !strings.Contains(withoutLineNumbers(r.output), line) {
					t.Errorf("check does not say %q:\n%s", line, r.output)
				}
			}
			r.save(beforeLastPiece)
			r.command([]string{"windfall", "check", "acorns"})
			if !strings.HasSuffix(r.output, "no findings\n") {
				t.Errorf("without the mistakes: %s", r.output)
			}
		}
	}
	if !strings.Contains(r.output, "acorns so far:\t2") {
		t.Errorf("the zip gave %s", r.output)
	}

	r.main += `events.on("init", function() state.perks, state.acorns = { "squirrel" }, 5 end) events.after("measure", function(b) print(b.width, b.speed) end)`
	r.save(r.main)
	if !strings.Contains(r.output, "320\t520") {
		t.Errorf("the perk and the width gave %.200s", r.output)
	}
}
