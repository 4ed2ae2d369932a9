package app

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
	"windfall/host/internal/ui"
)

// fieldArea returns where the field lies in the whole picture.
func (r *rig) fieldArea() ui.Rect {
	field := r.shown.Field
	return ui.Rect{Left: field.Left, Top: field.Top, Width: scene.Width * field.Scale(), Height: scene.Height * field.Scale()}
}

func overlap(a, b ui.Rect) bool {
	const rounding = 0.01
	return min(a.Right(), b.Right())-max(a.Left, b.Left) > rounding && min(a.Bottom(), b.Bottom())-max(a.Top, b.Top) > rounding
}

func TestTheFieldThePanelsAndTheTimelineNeverCoverOneAnother(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(100)
	r.frame(0, input.KeyEscape)
	for open := range 1 << len(r.panels.dock) {
		for i, slot := range r.panels.dock {
			slot.Open = open>>i&1 == 1
		}
		r.frame(0)
		r.wantOverlay("Resume", "Loop")
		areas := []ui.Rect{r.fieldArea(), {Top: scene.Height - ui.TimebarHeight, Width: scene.Width, Height: ui.TimebarHeight}}
		for _, slot := range r.panels.dock {
			areas = append(areas, slot.Area)
		}
		for i, area := range areas {
			for _, other := range areas[:i] {
				if overlap(area, other) {
					t.Errorf("with the panels %04b, %+v lies on %+v", open, area, other)
				}
			}
		}
	}
}

func TestThePointerFollowsAFieldThatHasShrunk(t *testing.T) {
	r := newRig(t, "function update() print(input.pointer.x .. ',' .. input.pointer.y) end")
	r.frame(0, input.KeyF4, input.KeyF8)
	field := r.fieldArea()
	r.pending.Pointer = input.PointerAt(float64(field.Left+field.Width/2), float64(field.Top+field.Height/2))
	r.frame(17)
	r.wantPrinted("640,360")
}

// wantTextWithin measures each text over the field as the painter lays it out.
func (r *rig) wantTextWithin(left, right float32) {
	r.t.Helper()
	var fonts typeface.Set
	for _, item := range r.shown.OverField {
		if item.Kind != scene.Text {
			continue
		}
		width := float32(fonts.Width(fonts.FamilyOf(&item), item.Content).At(float64(item.H)))
		start := item.Current.X - width*[...]float32{scene.Left: 0, scene.Center: 0.5, scene.Right: 1}[item.Align]
		if start < left || start+width > right {
			r.t.Errorf("%q goes from %v to %v, outside %v to %v", item.Content, start, start+width, left, right)
		}
	}
}

func TestTheRulesWordsStayOnTheirCards(t *testing.T) {
	for _, words := range []string{"ПОБЕДА! ВЫ ЖЕ МОЛОДЕЦ", strings.Repeat("W", 52), strings.Repeat("MUCH WOW ", 60), "勝ち勝ち勝ち勝ち勝ち勝ち勝ち勝ち勝ち勝ち"} {
		r := newRig(t, fmt.Sprintf(`local words = %q
			game.declare { primary = words, modes = { { name = "a", title = words, about = words }, { name = "b" } } }
			function update() game.finish { score = -1.2345678901234e300, title = words, summary = words } end`, words))
		wantOnCard := func(width float32) {
			t.Helper()
			r.wantTextWithin(ui.MiddleX-width/2, ui.MiddleX+width/2)
		}
		r.frame(1000)
		wantOnCard(resultsWidth)
		r.choose("Scores")
		wantOnCard(scoresWidth)
		r.choose("Back", "Title screen")
		wantOnCard(480)
		r.choose("Settings", "Controls")
		wantOnCard(920)
	}
}

func TestATitleThatCanFitIsNotCut(t *testing.T) {
	for _, title := range []string{"ПОБЕДА! ВЫ ЖЕ МОЛОДЕЦ", strings.Repeat("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2)} {
		r := newRig(t, fmt.Sprintf(`function update() game.finish { score = 1, title = %q } end`, title))
		r.frame(20)
		if shown := strings.ReplaceAll(r.overlayText(), "\n", ""); !strings.Contains(shown, title) {
			t.Errorf("it shows %q", r.overlayText())
		}
	}
}
