package scene

import "testing"

func TestPoseIsBlendedByAlpha(t *testing.T) {
	item := Item{Previous: Pose{0, 100, 1, 1}, Current: Pose{10, 0.1, 2, 3}}
	if got, want := item.PoseAt(0.5), (Pose{5, 50.05, 1.5, 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	item.Previous = item.Current
	if got := item.PoseAt(0.37); got != item.Current {
		t.Errorf("a still item moved to %+v", got)
	}
}

func TestLetterboxCentresTheField(t *testing.T) {
	for window, want := range map[[2]int]Viewport{
		{1280, 720}: {0, 0, 1280, 720},
		{640, 600}:  {0, 120, 640, 360},
		{2000, 720}: {360, 0, 1280, 720},
		{0, 0}:      {0, 0, 1, 1},
	} {
		if got := Letterbox(window[0], window[1]); got != want {
			t.Errorf("%v: got %+v, want %+v", window, got, want)
		}
	}
	if x, y := Letterbox(640, 600).ToField(100, 10); x != 200 || y != 0 {
		t.Errorf("got %v, %v", x, y)
	}
}
