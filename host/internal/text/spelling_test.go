package text

import (
	"strings"
	"testing"
)

func TestSlipsAreToldFromHonestTwins(t *testing.T) {
	const slips = "colour/color opactiy/opacity prevx/prev_x prev_X/prev_x prevX/prev_x algin/align sprit/sprite pich/pitch " +
		"phaze/phase flahs/flash lifes/lives speeed/speed scoer/score hti/hit strech_x/stretch_x prev_angel/prev_angle " +
		"cooldawn/cooldown invulnarible/invulnerable timerr/timer"
	const twins = "x1/x2 vx/vy item/items timer/time scored/score lines/lives best/rest posx/posy xpos/ypos prev_z/prev_x " +
		"min_x/max_x level1/level xspeed/speed shade/shape store/score _x/x a/b same/same left_hand/lift_band é/è"
	for pairs, want := range map[string]bool{slips: true, twins: false} {
		for pair := range strings.FieldsSeq(pairs) {
			if name, meant, _ := strings.Cut(pair, "/"); IsMisspelling(name, meant) != want {
				t.Errorf("%s: want %v", pair, want)
			}
		}
	}
	if !MayBeMisspelling("live", "lives") || MayBeMisspelling("posx", "posy") || MayBeMisspelling("hero1", "hero2") {
		t.Error("a suspect name may be a plural, but not another axis or number")
	}
}
