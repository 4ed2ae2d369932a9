package app

import (
	"strings"
	"testing"
)

func TestASlipShowsOnceForEachSaveAndGoesWhenFixed(t *testing.T) {
	const slip = "local phase\nfunction never() return phaze end"
	var reports []string
	r := newRig(t, slip, func(o *Options) { o.Report = func(err error) { reports = append(reports, err.Error()) } })
	r.wait(200)
	r.wantOverlay(`main.lua:2: the global "phaze" is read but never set; did you mean "phase"?`)

	r.save("-- A comment moves it down.\n" + slip)
	r.wait(200)
	r.wantOverlay("main.lua:3: the global")
	r.wantHidden("main.lua:2")

	r.save(strings.Replace(slip, "phaze", "phase", 1))
	r.wait(200)
	r.wantHidden("phaze")
	if len(reports) != 2 {
		t.Errorf("got %q", reports)
	}
}
