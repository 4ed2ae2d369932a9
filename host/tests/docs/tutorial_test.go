package docs

import (
	"image/color"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

// tutorialBlocks returns the blocks of one part of the tutorial, which is "mod" or "game". A label in the page, such
// as tutorial-mod-add, gives the part and then what the reader does with the block. Only the action is left in it here.
func tutorialBlocks(t *testing.T, part string) (blocks []manual.Block) {
	for _, block := range manual.Read(t, "docs/tutorial.md").Blocks() {
		label := regexp.MustCompile(`^tutorial-(mod|game)-(.+)`).FindStringSubmatch(block.Label)
		if label == nil {
			t.Fatalf("this block needs a label that says what the reader does with it:\n%s", block.Code)
		}
		if label[1] == part {
			block.Label = label[2]
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// modder follows the tutorial's mod. The bot plays one run, and each save reloads it.
type modder struct {
	*reader
	launch  launch
	game    *gametest.Game
	printed []string
	// main is the mod's main.lua, and beforeLastPiece is what that was before the last piece was added.
	main, beforeLastPiece string
	// tick is where the console's last when has gone.
	tick string
}

// askedReplay stands in for the run that the reader questions in the console.
const askedReplay = "asked.replay"

func (m *modder) follow(block manual.Block) {
	switch block.Label {
	case "run":
		for line := range strings.Lines(block.Code) {
			m.command(strings.Fields(line)[1:])
		}
	case "write":
		m.save(block.Code)
	case "add":
		m.add(block.Code)
	case "add-assets":
		m.write("acorns/assets/acorn.png", testkit.PNG(m.t, 50, 50, color.Black))
		m.write("acorns/assets/knock.wav", testkit.Read(m.t, "assets/tick.wav"))
		m.add(block.Code)
	case "replace":
		m.save(m.beforeLastPiece + block.Code)
	case "manifest":
		m.write("acorns/mod.json", block.Code)
	case "findings":
		m.removeMistakes(block.Code)
	case "when":
		m.askWhen(block.Code)
	case "why":
		m.askWhy(block.Code)
	default:
		m.t.Fatalf("the test does not know the action %q", block.Label)
	}
}

func (m *modder) add(piece string) {
	m.beforeLastPiece = m.main
	m.save(m.main + piece)
}

// save reloads the mod and plays on for long enough to plan a rest, which most pieces listen for.
func (m *modder) save(main string) {
	m.main = main
	m.write("acorns/main.lua", main)
	testkit.Must(m.t, m.game.Reload(gametest.Compile(m.launch.scripts(m.t))))
	m.game.Step(240)
}

// command runs windfall, with flags that keep its runs short.
func (m *modder) command(args []string) {
	switch args[0] {
	case "--start":
		m.launch, m.printed = m.launchOf(args[1:]), nil
		keep := func(line string) { m.printed = append(m.printed, line) }
		m.game = gametest.Start(m.t, m.launch.scripts(m.t), 1, gametest.Options{Bot: true, Print: keep})
		m.game.Step(60)
	case "run":
		m.mustSucceed(append(args, "--ticks", "200")...)
	case "check":
		m.windfall(append(args, "--ticks", "1100", "--seeds", "1", "--mode", "harvest", "--bot", "--option", "open_all=off")...)
	case "pack":
		m.mustSucceed(append(args, "--ticks", "20", "--seeds", "1")...)
	default:
		m.mustSucceed(args...)
	}
}

// withoutLineNumbers is for comparing, since those depend on how many blank lines the reader leaves.
func withoutLineNumbers(text string) string {
	return regexp.MustCompile(`:\d+:?|\d+ \|`).ReplaceAllString(text, "")
}

// removeMistakes wants some findings from the last check, and none once the last piece is gone.
func (m *modder) removeMistakes(findings string) {
	for line := range strings.Lines(withoutLineNumbers(findings)) {
		if !strings.Contains(withoutLineNumbers(m.output), line) {
			m.t.Errorf("check does not say %q:\n%s", line, m.output)
		}
	}
	m.save(m.beforeLastPiece)
	m.command([]string{"check", "acorns"})
	if !strings.HasSuffix(m.output, "no findings\n") {
		m.t.Errorf("without the mistakes: %s", m.output)
	}
}

func (m *modder) askWhen(typed string) {
	question := strings.TrimSpace(strings.TrimPrefix(typed, "> when"))
	m.mustSucceed("run", "--bot", "--mod", "acorns", "--ticks", "300", "--record", askedReplay)
	m.mustSucceed("ask", askedReplay, question)
	firstTrue := regexp.MustCompile(`(\d+)  true`).FindStringSubmatch(m.output)
	if firstTrue == nil {
		m.t.Fatalf("%s is never true:\n%s", question, m.output)
	}
	m.tick = firstTrue[1]
}

// askWhy wants the line of source that the block shows under its question.
func (m *modder) askWhy(block string) {
	typed, shown, _ := strings.Cut(block, "\n")
	m.mustSucceed("why", askedReplay, strings.TrimPrefix(typed, "> why "), "--tick", m.tick)
	want := strings.Join(strings.Fields(withoutLineNumbers(shown))[1:], " ")
	if !strings.Contains(withoutLineNumbers(m.output), want) {
		m.t.Errorf("why does not say %q:\n%s", want, m.output)
	}
}

func TestTheTutorialGoesFromOneNumberToAZip(t *testing.T) {
	t.Parallel()
	m := &modder{reader: newReader(t)}
	for _, block := range tutorialBlocks(t, "mod") {
		m.follow(block)
	}
	stepUntil(t, m.game, "the zip's second acorn", func() bool { return slices.Contains(m.printed, "acorns so far:\t2") })

	m.write("acorns/main.lua", m.main+`events.on("init", function() state.perks, state.acorns = { "squirrel" }, 5 end)`)
	withPerk := gametest.Start(t, gametest.Shipped(t, m.path("acorns")), 1, gametest.Options{})
	withPerk.Want(gametest.Numbers{"basket.width": 320, "basket.speed": 520})
}
