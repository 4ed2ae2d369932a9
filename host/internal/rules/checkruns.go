package rules

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/savedata"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

const maxCheckRuns = 100

// CheckRun is a run that the scripts want checked. Mode and Ticks are zero where they leave the choice to the check.
type CheckRun struct {
	Mode  string
	Ticks int
	Saved map[savedata.Key]savedata.Value
}

// CheckRuns returns what the scripts' check_runs() asks for, which is nothing if they have none.
func (g *Game) CheckRuns() (runs []CheckRun, err error) {
	if g.global("check_runs").Type() != lua.LTFunction {
		return nil, nil
	}
	err = g.call("check_runs", func(result lua.LValue) error {
		list, isTable := result.(*lua.LTable)
		if !isTable || table.Of(list).FieldCount() > 0 {
			return fmt.Errorf(`check_runs() must return a list of runs, as in { { mode = "hard" } }, but returned %s`, vm.Describe(result))
		}
		if table.Of(list).Len() > maxCheckRuns {
			return fmt.Errorf("check_runs() returned more than %d runs", maxCheckRuns)
		}
		for i, entry := range table.Of(list).List() {
			run, err := readCheckRun(entry)
			if err != nil {
				return fmt.Errorf("run %d of check_runs(): %w", i+1, err)
			}
			runs = append(runs, run)
		}
		return nil
	})
	return runs, err
}

func readCheckRun(entry lua.LValue) (run CheckRun, err error) {
	fields, isTable := entry.(*lua.LTable)
	if !isTable {
		return run, fmt.Errorf("it must be a table, but is %s", vm.Describe(entry))
	}
	for key, value := range table.Of(fields).All() {
		mode, isString := value.(lua.LString)
		ticks, _ := value.(lua.LNumber)
		saved, isTable := value.(*lua.LTable)
		switch {
		case key == lua.LString("mode") && isString:
			run.Mode = string(mode)
		case key == lua.LString("ticks") && ticks >= 1:
			const longerThanAnyCheck = 1e9
			run.Ticks = int(min(ticks, longerThanAnyCheck))
		case key == lua.LString("saved") && isTable:
			if run.Saved, err = readSaved(saved); err != nil {
				return run, err
			}
		default:
			const fields = "a run may have a mode's name, ticks of 1 or more, and a table of saved data"
			return run, fmt.Errorf("its %s is %s, but %s", vm.Describe(key), vm.Describe(value), fields)
		}
	}
	return run, nil
}

func readSaved(saved *lua.LTable) (map[savedata.Key]savedata.Value, error) {
	values := map[savedata.Key]savedata.Value{}
	var reader plainReader
	for key, value := range table.Of(saved).All() {
		name, isString := key.(lua.LString)
		if !isString {
			return nil, fmt.Errorf("the keys of its saved data must be strings, but one is %s", vm.Describe(key))
		}
		reader.path = []lua.LValue{key}
		decoded, err := reader.read(value)
		if err != nil {
			return nil, fmt.Errorf("its saved %s %w", strings.TrimPrefix(vm.Path(reader.path), "."), err)
		}
		values[savedata.KeyFor("", savedata.NameOf(string(name)))] = savedata.Encode(decoded)
	}
	return values, nil
}
