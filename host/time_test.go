package host

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
)

// These tests drive the time tools, in the real window.

// ticker prints each tick, and shows a square that is red up to tick 60 and then green.
const ticker = `function update() state.luck = math.random() print("tick " .. game.tick .. ".") end
	function snapshot() return { { shape = "rect", x = 100, y = 300, w = 50, h = 50, color = game.tick <= 60 and "#f00" or "#0f0" } } end`

func (d *desktop) printedTicks() (ticks []int) {
	for _, match := range regexp.MustCompile(`tick (\d+)\.`).FindAllStringSubmatch(d.stdout.String(), -1) {
		tick, _ := strconv.Atoi(match[1])
		ticks = append(ticks, tick)
	}
	return ticks
}

func verifyFile(t testing.TB, path string) (found verdict) {
	t.Helper()
	var said strings.Builder
	verify := exec.Command("windfall", "verify", "--json", path)
	verify.Stderr = &said
	out, err := verify.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &said)
	}
	testkit.Must(t, json.Unmarshal(out, &found))
	return found
}

func TestAKilledRunContinues(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(ticker))
	d.play()
	d.awaitText(&d.stdout, "tick 100.")
	testkit.Must(t, d.process.Kill())
	<-d.exited
	before := d.printedTicks()

	d.stdout = transcript{}
	d.launch("windfall", "--scripts", d.scripts, "--json")
	d.awaitText(&d.stdout, "tick 1.") // behind the title
	d.xdotool("key", "Return")
	d.awaitColor(rgb(pauseTitleColor), true)
	d.xdotool("key", "Return")
	d.awaitText(&d.stdout, fmt.Sprintf("tick %d.", len(before)+30))
	if code := d.close(); code != 0 {
		t.Fatalf("exit code %d: %s", code, d.stderr.String())
	}

	ticks := d.printedTicks()
	resumed := len(ticks) - 1
	for resumed > 0 && ticks[resumed-1] == ticks[resumed]-1 {
		resumed--
	}
	if lost := len(before) + 1 - ticks[resumed]; lost < 0 || lost > 60 {
		t.Errorf("killed after tick %d, it went on with tick %d", len(before), ticks[resumed])
	}
	runs, _ := filepath.Glob(filepath.Join(d.config, "windfall", "runs", "*.replay"))
	if len(runs) != 1 || !strings.Contains(d.stdout.String(), verifyFile(t, runs[0]).Hash) {
		t.Errorf("the runs are %v", runs)
	}
}

func TestBackspaceRewindsAndTheReplayPlaysWhatStood(t *testing.T) {
	d, path := newDesktop(t), filepath.Join(t.TempDir(), "my run.replay")
	d.save("main.lua", mainLua(ticker))
	d.play("--record", path)
	d.awaitColor(rgb(green), true)
	d.xdotool("keydown", "BackSpace")
	d.awaitColor(rgb(red), true)
	d.xdotool("keyup", "BackSpace")
	d.await("tick 61 to come again", func() bool { return strings.Count(d.stdout.String(), "tick 61.") == 2 })
	d.close()
	found := verifyFile(t, path)
	if !found.Practice {
		t.Errorf("the verdict is %+v", found)
	}

	d.stdout = transcript{}
	d.save("main.lua", "broken (")
	d.launch("windfall", "replay", path, "--scripts", d.scripts)
	d.awaitText(&d.stdout, fmt.Sprintf("tick %d.", found.Ticks))
	d.xdotool("key", "Home")
	d.awaitColor(rgb(red), true)
	d.xdotool("key", "Escape")
	if code := <-d.exited; code != 0 {
		t.Errorf("exit code %d: %s", code, d.stderr.String())
	}
}

func TestTheLoopShowsASaveWithoutTheFocus(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(ticker))
	d.play()
	d.awaitColor(rgb(green), true)
	d.xdotool("key", "F2")
	d.awaitColor(rgb(red), true)
	testkit.Must(t, xproto.SetInputFocusChecked(d.x, xproto.InputFocusNone, xproto.WindowNone, 0).Check())
	d.save("main.lua", mainLua(strings.ReplaceAll(ticker, "#f00", "#00f")))
	for _, color := range []uint32{blue, green, blue} {
		d.awaitColor(rgb(color), true)
	}
}

// drop does what a file manager does, in the XDND protocol.
func (d *desktop) drop(path string) {
	source, err := xproto.NewWindowId(d.x)
	testkit.Must(d.t, err)
	testkit.Must(d.t, xproto.CreateWindowChecked(d.x, 0, source, d.root(), 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	testkit.Must(d.t, xproto.SetSelectionOwnerChecked(d.x, source, d.atom("XdndSelection"), 0).Check())
	tell := func(message string, data ...uint32) {
		event := xproto.ClientMessageEvent{
			Format: 32, Window: d.window, Type: d.atom(message),
			Data: xproto.ClientMessageDataUnionData32New(append([]uint32{uint32(source)}, data...)),
		}
		testkit.Must(d.t, xproto.SendEventChecked(d.x, false, d.window, 0, string(event.Bytes())).Check())
	}
	const protocolVersion = 5
	tell("XdndEnter", protocolVersion<<24, uint32(d.atom("text/uri-list")), 0, 0)
	tell("XdndDrop", 0, 0, 0, 0)

	var request xproto.SelectionRequestEvent
	d.await("the window to ask what was dropped", func() (asked bool) {
		event, _ := d.x.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
	xproto.ChangeProperty(d.x, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), []byte(list))
	answer := xproto.SelectionNotifyEvent{Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property}
	testkit.Must(d.t, xproto.SendEventChecked(d.x, false, request.Requestor, 0, string(answer.Bytes())).Check())
}

func TestADroppedReplayPlays(t *testing.T) {
	d, path := newDesktop(t), filepath.Join(t.TempDir(), "été 100%.REPLAY")
	d.save("main.lua", mainLua(ticker))
	testkit.Must(t, exec.Command("windfall", "run", "--scripts", d.scripts, "--ticks", fmt.Sprint(3*replay.Stride), "--record", path).Run())
	d.save("main.lua", mainLua(`function update() print("playing") end`))
	d.play()
	d.awaitText(&d.stdout, "playing")
	d.save("notes.txt", "not a replay")
	d.drop(filepath.Join(d.scripts, "notes.txt"))
	d.awaitText(&d.stderr, "notes.txt is not a Windfall replay")
	d.drop(path)
	d.awaitColor(rgb(green), true)
}
