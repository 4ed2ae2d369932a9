package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// DefaultMode stands for the first mode that the rules declare.
const DefaultMode = "default"

const maxModes = 100

// ErrNoSuchMode is in the error for a mode that the rules do not have.
var ErrNoSuchMode = errors.New("the rules have no mode")

// Declaration is what the scripts told game.declare: all that the menus know of them.
type Declaration struct {
	Modes []Mode
	// Options are those of the game and of the mods, in the order of their declaring.
	Options []Option
	// Music is the name of a sound to loop, or empty.
	Music string
	// Primary and Secondary say what the buttons do, or are empty.
	Primary, Secondary string
	// Input has the buttons, the second stick and the players, and Aim says what that stick does.
	Input input.Scheme
	Aim   string
	// Fonts are the bundled ones, with the scripts' fonts as their fallbacks.
	Fonts scene.Families
}

// Mode is a way to play.
type Mode struct {
	Name, Title, About string
	// Daily has the date for its seed.
	Daily bool
	// CheckShare is the fraction of a run's steps that a check of all modes plays in this one. Zero stands for all of them.
	CheckShare float64
}

// FindMode takes a name in any letter case. Rules that declare no mode take any name.
func (d Declaration) FindMode(name string) (Mode, error) {
	index := d.indexOf(name)
	switch {
	case index >= 0:
		return d.Modes[index], nil
	case len(d.Modes) == 0:
		return Mode{Name: name, Title: name}, nil
	case name == DefaultMode:
		return d.Modes[0], nil
	}
	return Mode{}, fmt.Errorf("%w called %.60q; they have %s", ErrNoSuchMode, name, strings.Join(d.modeNames(), ", "))
}

func (d Declaration) modeNames() []string {
	names := make([]string, len(d.Modes))
	for i, mode := range d.Modes {
		names[i] = mode.Name
	}
	return names
}

func (d Declaration) indexOf(name string) int {
	return slices.IndexFunc(d.Modes, func(mode Mode) bool { return strings.EqualFold(mode.Name, name) })
}

// putModeFirst makes a mode the default, and keeps the order of the others.
func (d *Declaration) putModeFirst(name string) error {
	index := d.indexOf(name)
	if index < 0 {
		return fmt.Errorf("default_mode is %.60q, but no such mode has been declared%s", name, text.Suggest(name, d.modeNames()))
	}
	d.Modes = slices.Concat(d.Modes[index:index+1], d.Modes[:index], d.Modes[index+1:])
	return nil
}

// resolveSetup returns the setup that a run really has, now that the modes are known.
func (d Declaration) resolveSetup(asked Setup) (Setup, error) {
	mode, err := d.FindMode(asked.Mode)
	if mode.Daily && asked.DailySeed != 0 {
		asked.Seed = asked.DailySeed
	}
	asked.DailySeed = 0
	asked.Mode = mode.Name
	return asked, err
}

// luaDeclare adds to what earlier calls declared, so that each module can declare its own part.
func (g *Game) luaDeclare() int {
	g.mustBeLoading("game.declare")
	d := &g.declared
	given := fieldReader{vm: g.vm, table: g.vm.TableArg(1).Lua()}
	d.Music = given.textOr("music", d.Music)
	g.declareInput(&given)
	if modes := given.child("modes"); modes.table != nil {
		given.err = cmp.Or(given.err, g.declareModes(table.Of(modes.table)))
	}
	if !g.isFirstEdition() && given.get("default_mode") != lua.LNil {
		name := given.textOr("default_mode", "")
		given.err = cmp.Or(given.err, d.putModeFirst(name))
	}
	g.declareOptions(&given)
	if given.err != nil {
		g.vm.Fail("game.declare: %v", given.err)
	}
	return 0
}

func (g *Game) declareModes(list *table.Table) error {
	const example = `as in modes = { { name = "easy" } }`
	d := &g.declared
	for key, value := range list.All() {
		g.vm.Spend(len(d.Modes))
		entry, ok := value.(*lua.LTable)
		if !ok || key.Type() != lua.LTNumber {
			return fmt.Errorf("modes must be a list of tables, %s, but modes%s is %s", example, vm.PathStep(key), vm.Describe(value))
		}
		given := fieldReader{vm: g.vm, table: entry, prefix: "modes" + vm.PathStep(key) + "."}
		mode := Mode{Name: given.textOr("name", ""), About: given.textOr("about", ""), Daily: given.flag("daily")}
		mode.Title = given.textOr("title", mode.Name)
		if !g.isFirstEdition() && given.get("check_share") != lua.LNil {
			mode.CheckShare = given.number("check_share")
			if mode.CheckShare <= 0 || mode.CheckShare > 1 {
				given.reject("check_share", given.get("check_share"), "above 0 and at most 1")
			}
		}
		if mode.Name == "" {
			given.reject("name", given.get("name"), "a name, "+example)
		}
		if given.err != nil {
			return given.err
		}
		index := d.indexOf(mode.Name)
		switch {
		case index >= 0:
			d.Modes[index] = mode
		case len(d.Modes) == maxModes:
			return fmt.Errorf("there are more than %d modes", maxModes)
		default:
			d.Modes = append(d.Modes, mode)
		}
	}
	return nil
}
