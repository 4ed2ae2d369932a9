package window

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestNoClickOrNotchIsLostAndNoLockKeyStaysHeld(t *testing.T) {
	desktop.New(t).WantEveryEvent("print-events")
}

func TestTwentyClicksInOneFrameReachTheRulesEachAtItsPlace(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function update()
		if game.tick == 1 then print("ready") end
		if input.pressed.primary then print("left at " .. input.pointer.x) end
		if input.pressed.secondary then print("right at " .. input.pointer.x) end
	end`))
	d.Play()
	d.AwaitText(&d.Stdout, "ready")
	script, want := "", "ready\n"
	for x := 10; x <= 200; x += 10 {
		script += fmt.Sprintf("mousemove %d 500 click --delay 0 1 ", x)
		want += fmt.Sprintf("left at %d\n", x)
	}
	d.AtOnce(script + "mousemove 900 500 mousedown 3")
	d.AwaitText(&d.Stdout, "right at 900\n")
	if got := d.Stdout.String(); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestBoundLockKeysAreOrdinaryKeysToTheRules(t *testing.T) {
	d := desktop.New(t)
	d.SavePlayerFile("settings.json", `{"version": 1, "bindings": {"primary": ["Caps Lock", "Num Lock"]}}`)
	d.Save("main.lua", testkit.MainLua(`function update()
		if game.tick == 1 then print("ready") end
		if input.pressed.primary then print("pressed") end
		if state.was_held and not input.held.primary then print("let go") end
		state.was_held = input.held.primary
	end`))
	d.Xdotool("key", "Caps_Lock")
	d.Play()
	want := "ready\n"
	d.AwaitText(&d.Stdout, want)
	for _, key := range []string{"Caps_Lock", "Caps_Lock", "Num_Lock", "Num_Lock"} {
		d.Xdotool("key", key)
		want += "pressed\nlet go\n"
		d.AwaitText(&d.Stdout, want)
	}
}
