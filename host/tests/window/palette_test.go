package window

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// openPaletteOverHitboxRules starts rules whose one hitbox is red, and opens the palette.
func openPaletteOverHitboxRules(d *desktop.Desktop, keys string) {
	d.Save("main.lua", testkit.MainLua(`function update() print("tick") end
		function hitboxes() return { { shape = "rect", x = 99, y = 400, w = 50, h = 50, color = "#ff0000" } } end`))
	d.Play()
	d.AwaitText(&d.Stdout, "tick")
	d.Xdotool("key", keys)
	d.AwaitColor(desktop.MarkColor)
}

func TestThePaletteTakesTypingInThePlayersLayout(t *testing.T) {
	for name, layout := range map[string][]string{"French": {"fr"}, "Dvorak": {"us", "-variant", "dvorak"}} {
		t.Run(name, func(t *testing.T) {
			d := desktop.New(t)
			d.Run(testkit.Tool(t, "setxkbmap"), layout...)
			openPaletteOverHitboxRules(d, "ctrl+p")
			// The window keeps 16 keys between two frames, so this is fewer.
			d.Xdotool("type", "show hitb")
			d.Xdotool("key", "Return")
			d.AwaitColor(desktop.Red)
		})
	}
}

func TestThePaletteTakesAPaste(t *testing.T) {
	d := desktop.New(t)
	openPaletteOverHitboxRules(d, "ctrl+k")
	d.Paste("hitboxes\n")
	d.Xdotool("key", "Return")
	d.AwaitColor(desktop.Red)
}
