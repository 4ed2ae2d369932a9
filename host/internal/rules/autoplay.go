package rules

import (
	"cmp"
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/vm"
)

// HasAutoplay reports whether the scripts have a bot.
func (g *Game) HasAutoplay() bool { return g.global("autoplay") != lua.LNil }

// Autoplay asks the scripts' bot for the next step's input.
func (g *Game) Autoplay(out *Output) (step input.Step, err error) {
	g.out = out
	g.phase = autoplaying
	defer func() { g.phase = playing }()
	// Steps are run again without the bot, so it must not use up the run's random numbers.
	restoreRandom := g.vm.UseRandomStream("autoplay " + strconv.Itoa(g.progress.Tick))
	defer restoreRandom()
	err = g.call("autoplay", func(result lua.LValue) (err error) {
		step, err = g.readInput(result)
		return err
	})
	return step, err
}

// readInput reads a table shaped like the global input. Any part may be left out.
func (g *Game) readInput(value lua.LValue) (input.Step, error) {
	if value == lua.LNil {
		return input.Step{}, nil
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		return input.Step{}, fmt.Errorf("autoplay() must return a table such as { x = 1 }, but returned %s", vm.Describe(value))
	}
	top := fieldReader{vm: g.vm, table: table}
	held, pressed, pointer := top.child("held"), top.child("pressed"), top.child("pointer")
	step := input.Step{
		X:       input.AxisOf(top.numberOr("x", 0)),
		Y:       input.AxisOf(top.numberOr("y", 0)),
		Pressed: input.Buttons{Primary: pressed.flag("primary"), Secondary: pressed.flag("secondary")},
	}
	step.Held = input.Buttons{
		Primary:   held.flag("primary") || step.Pressed.Primary,
		Secondary: held.flag("secondary") || step.Pressed.Secondary,
	}
	if pointer.table != nil {
		step.Pointer = input.PointerAt(pointer.number("x"), pointer.number("y"))
		step.Pointer.Active = pointer.get("active") != lua.LFalse
	}
	if err := cmp.Or(top.err, pointer.err); err != nil {
		return input.Step{}, fmt.Errorf("in what autoplay() returned, %w", err)
	}
	return step, nil
}
