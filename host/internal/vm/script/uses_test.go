package script

import (
	"fmt"
	"strings"
	"testing"
)

func describeUses(uses []Use) string {
	var parts []string
	for _, use := range uses {
		name := use.Name.Prefix + "*" + use.Name.Suffix
		if use.Name.IsLiteral {
			name = use.Name.Prefix
		}
		if use.FromAnyFile {
			name = "anywhere"
		}
		parts = append(parts, fmt.Sprintf("%s(%s)", use.Function, name))
	}
	return strings.Join(parts, " ")
}

func TestFindUses(t *testing.T) {
	for source, want := range map[string]string{
		`game.read_json("a.json")`:                                   "read_json(a.json)",
		`x = game.read_json "a.json" .. y`:                           "read_json(a.json)",
		`game["sprite"]("hero", { pixels = true })`:                  "sprite(hero)",
		`_G.game.sprite(name)`:                                       "sprite(*)",
		`game.read_json("levels\\" .. f(a, b) .. ".json")`:           "read_json(levels/*.json)",
		`game.read_json(("l%02d.json"):format(n))`:                   "read_json(l*.json)",
		`game.read_json(string.format("l%.0f", n))`:                  "read_json(l*)",
		`game.read_json(("l%d.json"):format(n):sub(2))`:              "read_json(*)",
		`game.read_json(hard and "b.json" or "a.json")`:              "read_json(b.json) read_json(a.json)",
		`game.read_json("\97.json")`:                                 "read_json(*)",
		`pcall(game.read_json, "a.json")`:                            "read_json(a.json)",
		`local read = game.read_json read("a.json") x.read("b")`:     "read_json(a.json)",
		`local read = game.read_json return { load = read }`:         "read_json(anywhere)",
		`local g = game g.sprite("hero")`:                            "sprite(hero)",
		`local a, b = game.sprite, game.read_json`:                   "sprite(anywhere) read_json(anywhere)",
		`for _, f in ipairs { "sprite" } do game[f]("hero") end`:     "sprite(anywhere)",
		`game.sprite("hero") x = "unfinished`:                        "sprite(hero)",
		`function game.sprite(name) end game.read_json = nil`:        "",
		`x = item.sprite, state.game.sprite, "sprite" --game.sprite`: "",
		`game.`: "",
	} {
		if got := describeUses(FindUses(source, []string{"read_json", "sprite"}).Certain); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestUsesOfOtherTablesArePossibleIfGameEscapes(t *testing.T) {
	uses := FindUses(`local function set_up(g) g.sprite("hero") x = item.sprite end set_up(game)`, []string{"sprite"})
	if got := describeUses(uses.Possible); !uses.GameEscapes || got != "sprite(hero)" {
		t.Errorf("got %q, and GameEscapes is %v", got, uses.GameEscapes)
	}
}
