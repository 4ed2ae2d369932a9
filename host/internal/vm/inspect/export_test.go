package inspect_test

import (
	"strings"
	"testing"

	"windfall/host/internal/vm/vmtest"
)

func TestExportSaysWhatJSONCannot(t *testing.T) {
	got := vmtest.WithState(t, `state = { list = { 1, "a" }, holes = { 1, nil, 3 }, empty = {}, big = 1 / 0, class = Vec, both = { 1, ["1"] = 2 } }
		state.me = state`).JSON(t)
	want := `{"big":"inf","both":{"1":2,"1 #1":1},"class":"<class Vec>","empty":{},"holes":{"1":1,"3":3},"list":[1,"a"],"me":"<cycle>"}`
	if got != want {
		t.Errorf("got %s", got)
	}
	if !strings.Contains(vmtest.WithState(t, "for i = 1, 60 do state = { state, state } end").JSON(t), "<shared>") {
		t.Error("an exponential state was not cut short")
	}
}
