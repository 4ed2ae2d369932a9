package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// docs/reference/saving.md states these limits.
const (
	// maxOptions is for the game, and for each mod.
	maxOptions          = 100
	maxChoices          = 100
	maxOptionNameLength = 64
	maxOptionNumber     = 1e9
	leastOptionStep     = 1e-6
)

// optionFields are those that an option's declaration may have.
func optionFields() []string {
	return []string{"name", "title", "about", "default", "min", "max", "step", "choices"}
}

// declareOptions reads the options of a call of game.declare. One replaces an earlier one of the same name.
func (g *Game) declareOptions(declaration *fieldReader) {
	if g.isFirstEdition() {
		return
	}
	list := declaration.child("options").table
	if list == nil || declaration.err != nil {
		return
	}
	declaration.err = g.addOptions(table.Of(list), g.vm.CallingMod())
}

func (g *Game) addOptions(list *table.Table, mod string) error {
	const example = `as in options = { { name = "hard", default = false } }`
	d := &g.declared
	var names []string
	for key, value := range list.All() {
		g.vm.Spend(len(d.Options))
		entry, ok := value.(*lua.LTable)
		if !ok || key.Type() != lua.LTNumber {
			return fmt.Errorf("options must be a list of tables, %s, but options%s is %s", example, vm.PathStep(key), vm.Describe(value))
		}
		option, err := g.readOption(entry, "options"+vm.PathStep(key)+".")
		if err != nil {
			return err
		}
		if slices.Contains(names, option.Name) {
			return fmt.Errorf("two options are called %q", option.Name)
		}
		names = append(names, option.Name)
		option.Mod = mod
		switch index := d.indexOfOption(mod, option.Name); {
		case index >= 0:
			d.Options[index] = option
		case len(d.optionNames(mod)) == maxOptions:
			return fmt.Errorf("there are more than %d options", maxOptions)
		default:
			d.Options = append(d.Options, option)
		}
		if g.optionValues == nil {
			g.optionValues = map[optionName]lua.LValue{}
		}
		g.optionValues[optionName{mod, option.Name}] = templateOf(option.ValueIn(g.rules.start.options).Decode()).scalar
	}
	return nil
}

func (g *Game) readOption(entry *lua.LTable, prefix string) (Option, error) {
	given := fieldReader{vm: g.vm, table: entry, prefix: prefix}
	option := Option{Name: given.textOr("name", "")}
	if !isOptionName(option.Name) {
		given.reject("name", given.get("name"), fmt.Sprintf(`a name of 1 to %d bytes, without "=" or ":"`, maxOptionNameLength))
		return option, given.err
	}
	given.prefix = fmt.Sprintf("in the option %q, ", option.Name)
	for key := range table.Of(entry).All() {
		if name := vm.Text(key); !slices.Contains(optionFields(), name) {
			return option, fmt.Errorf("%sthere is no field called %.60q%s", given.prefix, name, text.Suggest(name, optionFields()))
		}
	}
	option.Title = given.textOr("title", option.Name)
	option.About = given.textOr("about", "")
	switch first := given.get("default"); {
	case given.get("choices") != lua.LNil:
		option.readChoices(&given)
		given.rejectAny("left out beside choices", "min", "max", "step")
	case first.Type() == lua.LTBool:
		option.Kind = SwitchOption
		option.Default = savedata.Encode(first == lua.LTrue)
		option.Choices = []savedata.Value{savedata.Encode(false), savedata.Encode(true)}
		given.rejectAny("left out beside a default of true or false", "min", "max", "step")
	case first.Type() == lua.LTNumber:
		option.readRange(&given)
	default:
		given.reject("default", first, "a number, true or false, unless there are choices")
	}
	return option, given.err
}

func isOptionName(name string) bool {
	return name != "" && len(name) <= maxOptionNameLength && !strings.ContainsAny(name, "=:") && text.Printable(name) == name
}

func (f *fieldReader) rejectAny(want string, names ...string) {
	for _, name := range names {
		if value := f.get(name); value != lua.LNil {
			f.reject(name, value, want)
		}
	}
}

func (o *Option) readChoices(given *fieldReader) {
	o.Kind = ChoiceOption
	list := table.Of(given.child("choices").table)
	if list == nil || list.Len() == 0 || list.Len() > maxChoices || list.FieldCount() > 0 {
		given.reject("choices", given.get("choices"), fmt.Sprintf("a list of 1 to %d strings or numbers", maxChoices))
		return
	}
	var words []string
	for i, choice := range list.List() {
		value := choiceOf(choice)
		if value == "" || slices.Contains(words, DescribeOption(value)) {
			want := fmt.Sprintf("a number or a text of 1 to %d bytes, and unlike the others", maxNameLength)
			given.reject(fmt.Sprintf("choices[%d]", i+1), choice, want)
			return
		}
		o.Choices = append(o.Choices, value)
		words = append(words, DescribeOption(value))
	}
	o.Default = o.Choices[0]
	if first := given.get("default"); first != lua.LNil {
		o.Default = choiceOf(first)
		if !slices.Contains(o.Choices, o.Default) && given.err == nil {
			given.reject("default", first, "one of the choices")
			given.err = fmt.Errorf("%w%s", given.err, text.Suggest(vm.Text(first), words))
		}
	}
}

// choiceOf returns the empty value for what cannot be a choice.
func choiceOf(choice lua.LValue) savedata.Value {
	scalar, isPlain := scalarOf(choice)
	word := vm.Text(choice)
	if !isPlain || choice.Type() == lua.LTBool || word == "" || len(word) > maxNameLength || !utf8.ValidString(word) {
		return ""
	}
	return savedata.Encode(scalar)
}

func (o *Option) readRange(given *fieldReader) {
	read := func(name string) float64 {
		n := given.number(name)
		if math.Abs(n) > maxOptionNumber {
			given.reject(name, given.get(name), "between -1000000000 and 1000000000")
		}
		return n
	}
	first := read("default")
	o.Default = savedata.Encode(first)
	o.Min = read("min")
	o.Max = read("max")
	o.Step = given.numberOr("step", lastPlaceOf(first, o.Min, o.Max))
	switch {
	case o.Max < o.Min:
		given.reject("max", given.get("max"), "at least min, which is "+vm.Text(lua.LNumber(o.Min)))
	case first < o.Min || first > o.Max:
		given.reject("default", given.get("default"), "from "+o.describeRange())
	case o.Step < leastOptionStep || o.Step > maxOptionNumber:
		given.reject("step", given.get("step"), "from 0.000001 to 1000000000")
	}
}

func (o Option) describeRange() string {
	return vm.Text(lua.LNumber(o.Min)) + " to " + vm.Text(lua.LNumber(o.Max))
}

// lastPlaceOf returns 1 for whole numbers, 0.1 if any has one decimal, and so on.
func lastPlaceOf(numbers ...float64) float64 {
	decimals := 0
	needsMore := func(n float64) bool { return roundDecimals(n, decimals) != n }
	for decimals < optionDecimals && slices.ContainsFunc(numbers, needsMore) {
		decimals++
	}
	return math.Pow10(-decimals)
}

func (d Declaration) indexOfOption(mod, name string) int {
	return slices.IndexFunc(d.Options, func(option Option) bool { return option.Mod == mod && option.Name == name })
}

func (d Declaration) optionNames(mod string) (names []string) {
	for _, option := range d.Options {
		if option.Mod == mod {
			names = append(names, option.Name)
		}
	}
	return names
}

// optionName tells an option from those of the game and of other mods.
type optionName struct{ mod, name string }

// luaOption looks among the caller's own options, and then among the game's.
func (g *Game) luaOption() int {
	name, isString := g.vm.L.Get(1).(lua.LString)
	if !isString {
		g.vm.Fail(`game.option takes a name, as in game.option("pace"), but got %s`, vm.Describe(g.vm.L.Get(1)))
	}
	mod := g.vm.CallingMod()
	for _, owner := range [...]string{mod, ""} {
		if value := g.optionValues[optionName{owner, string(name)}]; value != nil {
			return g.vm.Push(value)
		}
	}
	advice := text.Suggest(string(name), g.declared.optionsSeenBy(mod))
	if advice == "" {
		advice = "; declare it first, with game.declare { options = { ... } }"
	}
	g.vm.Fail("game.option: there is no option called %.60q%s", string(name), advice)
	return 0
}
