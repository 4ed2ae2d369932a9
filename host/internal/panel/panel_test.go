package panel

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/ui"
)

func TestTheConsoleForgetsOnlyItsOldestLines(t *testing.T) {
	const added = 5 * maxConsoleLines
	var console consoleLog
	for i := range added {
		console.Add(i, fmt.Sprint(i), ui.Cream)
	}
	lines := console.lines
	if len(lines) < maxConsoleLines || len(lines) > 2*maxConsoleLines || lines[len(lines)-1].text != fmt.Sprint(added-1) {
		t.Errorf("it has %d lines, up to %+v", len(lines), lines[len(lines)-1])
	}
	manual.WantLimit(t, "console-log-lines", maxConsoleLines)
	manual.WantLimit(t, "console-log-characters", maxConsoleMessage)
}

func TestALongMessageIsWholeBesideThePanelsOnTheRight(t *testing.T) {
	console := &Slot{Panel: &Console{}, Open: true}
	Dock{console, {Panel: &Stats{}, Open: true}}.Arrange(ui.Rect{Width: 1280, Height: 720})
	console.Panel.(*Console).Add(1, strings.Repeat("~", 300), ui.Cream)

	var canvas ui.Canvas
	console.Panel.Draw(View{Canvas: &canvas, Area: console.Area})
	shown := 0
	for _, item := range canvas.Items {
		shown += strings.Count(item.Content, "~")
	}
	if shown != 300 {
		t.Errorf("%d characters of 300 show", shown)
	}
}
