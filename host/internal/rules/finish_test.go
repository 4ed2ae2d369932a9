package rules

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func TestOnlyTodaysScriptsCanCallARunPractice(t *testing.T) {
	for _, isOld := range []bool{false, true} {
		files := testkit.Main(`function init() game.finish { score = 1, practice = true } end function update() end`)
		if isOld {
			files[script.EditionFile] = []byte(script.FirstEditionMark)
		}
		g, _, err := Start(vm.Compile(files), Setup{}, nil)
		testkit.Must(t, err)
		if got := g.Progress(); !got.Finished || got.Practice == isOld {
			t.Errorf("scripts of an old replay: %v, but got %+v", isOld, got)
		}
	}
}
