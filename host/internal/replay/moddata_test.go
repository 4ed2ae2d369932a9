package replay

import (
	"path/filepath"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

func TestAFileHasTheStartingDataOfOnlyTheModsThatWereOn(t *testing.T) {
	withMods := func(list string) map[string][]byte { return testkit.Files("main.lua", "", script.ModList, list) }
	setup := rules.Setup{Options: `{"mods":{"b":{"x":2},"c":{"x":3}}}`, Saved: `{"game":{"x":0},"mods":{"a":{"x":1},"b":{"x":2},"c":{"x":3}}}`}
	h := New(setup, withMods("[A] main.lua\n"), checkpointAt(0))
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := h.RecordIn(path)
	testkit.Must(t, err)
	h.AddEdit(withMods("[b] main.lua\n"), checkpointAt(0))
	h.Cut(Moment{})
	testkit.Must(t, recorder.Close())

	read, err := Load(path, "")
	testkit.Must(t, err)
	want := rules.Setup{Options: `{"mods":{"b":{"x":2}}}`, Saved: `{"game":{"x":0},"mods":{"a":{"x":1},"b":{"x":2}}}`}
	if read.Setup != want || h.Setup != setup {
		t.Errorf("the file has %+v, and the history %+v", read.Setup, h.Setup)
	}
}

func TestStartingDataThatIsNoSetIsRefused(t *testing.T) {
	h := New(rules.Setup{}, testkit.Files("main.lua", ""), checkpointAt(0))
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := h.RecordIn(path)
	testkit.Must(t, err)
	h.add(modDataRecord{saved: `{"mods":[]}`})
	testkit.Must(t, recorder.Close())
	_, err = Load(path, "")
	testkit.WantError(t, err, "the starting data")
}
