package window

import (
	"strings"
	"testing"

	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
)

func TestTheReadmesFirstEditShowsWithNoKeyPressed(t *testing.T) {
	removed, after, _ := strings.Cut(manual.Example(t, "readme-first-edit"), "+")
	before := strings.TrimPrefix(removed, "-")
	d := desktop.New(t)
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) print("tick", game.tick, input.x) end`)
	d.SaveAll(scripts)
	d.Play("--seed", "1")
	d.AwaitText(&d.Stdout, "tick\t3\t")
	narrow := d.AwaitColor(desktop.BasketColor).Dx()

	d.LoseFocus()
	d.Save("tuning.lua", strings.Replace(string(scripts["tuning.lua"]), before, after, 1))
	d.Await("a wide basket", func() bool { return d.Find(desktop.BasketColor).Dx() > 2*narrow })
	printed := d.Stdout.String()
	d.Save("tuning.lua", string(scripts["tuning.lua"]))
	d.Await("a narrow basket", func() bool { return d.Find(desktop.BasketColor).Dx() == narrow })
	if d.Stdout.String() != printed {
		t.Errorf("with no focus, it went on to print %q", strings.TrimPrefix(d.Stdout.String(), printed))
	}

	d.RegainFocus()
	d.Xdotool("key", "Right")
	d.AwaitText(&d.Stdout, "\t1\n")
}
