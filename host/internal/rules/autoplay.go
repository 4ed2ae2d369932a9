package rules

import (
	"cmp"
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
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
		value = g.vm.NewTable()
	}
	returned, ok := value.(*lua.LTable)
	if !ok {
		return input.Step{}, fmt.Errorf("autoplay() must return a table such as { x = 1 }, but returned %s", vm.Describe(value))
	}
	var players input.Players
	top := fieldReader{vm: g.vm, table: returned}
	err := g.readPlayer(&top, &players[0])
	if err == nil && g.declared.Input.IsDeclared() {
		err = g.readPlayers(&top, &players)
	}
	if err != nil {
		return input.Step{}, fmt.Errorf("in what autoplay() returned, %w", err)
	}
	return input.NewStep(g.layout, players), nil
}

// readPlayer adds what a table says to what a player does.
func (g *Game) readPlayer(given *fieldReader, player *input.Player) error {
	axis := func(name string, value *input.Axis) { *value = input.AxisOf(given.numberOr(name, value.Float())) }
	held, pressed, pointer := given.child("held"), given.child("pressed"), given.child("pointer")
	axis("x", &player.X)
	axis("y", &player.Y)
	if g.declared.Input.HasAim {
		axis("aim_x", &player.AimX)
		axis("aim_y", &player.AimY)
	}
	player.Pressed |= g.readButtons(&pressed)
	player.Held |= g.readButtons(&held) | player.Pressed
	if pointer.table != nil {
		player.Pointer = input.PointerAt(pointer.number("x"), pointer.number("y"))
		player.Pointer.Active = pointer.get("active") != lua.LFalse
	}
	return cmp.Or(given.err, pointer.err)
}

func (g *Game) readButtons(given *fieldReader) (set input.ButtonSet) {
	for name, bit := range g.buttons {
		if given.flag(name) {
			set |= bit
		}
	}
	return set
}

// readPlayers has each player join who is given a table. As at the window, one who has joined stays.
func (g *Game) readPlayers(top *fieldReader, players *input.Players) error {
	list := top.child("players")
	count := g.declared.Input.PlayerCount()
	before := g.input.Players(g.layout)
	for i := range count {
		players[i].Joined = before[i].Joined
	}
	if list.table == nil {
		return top.err
	}
	for key, value := range table.Of(list.table).All() {
		path := "players" + vm.PathStep(key)
		number, isPlayer := wholeWithin(key, 1, count)
		entry, isTable := value.(*lua.LTable)
		switch {
		case value == lua.LFalse:
			continue
		case !isPlayer:
			return fmt.Errorf("there is no %s, since the rules declare %s", path, text.Count(count, "player"))
		case !isTable:
			return fmt.Errorf("%s must be a table such as { x = 1 }, but it is %s", path, describe(value))
		}
		given := fieldReader{vm: g.vm, table: entry, prefix: path + "."}
		player := &players[number-1]
		player.Joined = given.get("joined") != lua.LFalse || player.Joined
		if !player.Joined {
			continue
		}
		if err := g.readPlayer(&given, player); err != nil {
			return err
		}
	}
	return nil
}
