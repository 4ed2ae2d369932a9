package literal

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm/compile"
)

// describe lists each path and text, with a tilde for a part of an expression.
func describe(source string) string {
	literals, _ := Find(source)
	var parts []string
	for _, l := range literals {
		sign := "="
		if l.InExpression {
			sign = "~"
		}
		parts = append(parts, l.Path+sign+source[l.Offset:l.End()])
	}
	return strings.Join(parts, "; ")
}

func only(t *testing.T, source string) Literal {
	t.Helper()
	literals, _ := Find(source)
	if len(literals) == 0 {
		t.Fatalf("%s has no literal", source)
	}
	return literals[0]
}

func TestWhatIsListedAndWhatItIsCalled(t *testing.T) {
	for source, want := range map[string]string{
		`return { a = 1, b = { c = -2.5; true, "#f80" }, ["d e"] = 0x1F, [7] = 1e-3 }`:   `a=1; b.c=-2.5; b[1]=true; b[2]=#f80; ["d e"]=0x1F; [7]=1e-3`,
		`local A, B = 1, - 2 tuning.basket.width = 220 t[1].x = false`:                   `A=1; B=- 2; tuning.basket.width=220; t[1].x=false`,
		`local t = { w = game.width - 20, s = f(2, 5, -3), i = list[4], p = -2 ^ 2 }`:    `t.w~20; t.s~2; t.s #2~5; t.s #3~-3; t.p~2; t.p #2~2`,
		`function a.b() local n = 5 if n then return { x = 1 } end return { x = 2 } end`: `a.b().x=1; a.b() #2.x=2`,
		`t = { f = function() state.n = 5 for i = 1, 2 do g { y = 3 } end end, z = 4 }`:  `t.f().g().y=3; t.z=4`,
		`for i = 1, 3 do perks.add("x", { cost = 2 }) end repeat until x == 1 n = 6`:     `perks.add().cost=2; n=6`,
		`t = { color = "red", tags = { "red" }, text = "5", c = [[#123456]] }`:           `t.color=red; t.c=#123456`,
		"#!/usr/bin/lua\n-- a = 1\n--[[ b = 2 ]] s = 'c = 3' d = 4":                      `d=4`,
		`t = { a and-1 or.5 }`: `t[1]~1`,
		`t = { a = 1, b = "`:   `t.a=1`,
		`t = { a = 1, ) = } ]`: `t.a=1`,
	} {
		if got := describe(source); got != want {
			t.Errorf("%s\n gives %s\n  want %s", source, got, want)
		}
	}
}

func TestTheManualsExampleListsWhatItsCommentsSay(t *testing.T) {
	want := "SPACING=110; tuning.basket.width=220; look.ink=#2b1430; look.shadow=true; look.x~20; update().spawn().speed=300"
	if got := describe(manual.Example(t, "numbers-listed")); got != want {
		t.Errorf("got %s", got)
	}
}

func TestACommentBelongsToTheFirstFieldOfItsLine(t *testing.T) {
	literals, _ := Find(`-- About the file.
return {
  -- Left over.

  -- The heap is
  ---@type table
  -- a spring.
  heap = {
    kick = 1, -- A kick.
    pour = { rate = 2, speed = 3 }, --[[ Pouring. ]]
    plain = 4,
  },
}`)
	var got []string
	for _, l := range literals {
		got = append(got, l.Comment+"|"+l.Table.Comment)
	}
	if want := "[A kick.|The heap is a spring. |Pouring. |Pouring. |The heap is a spring.]"; fmt.Sprint(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHugeOrDeepFileIsCutShort(t *testing.T) {
	literals, isCutShort := Find("return {" + strings.Repeat("1,", MaxInFile+1) + "}")
	if len(literals) != MaxInFile || !isCutShort {
		t.Errorf("got %d, %v", len(literals), isCutShort)
	}
	for _, opener := range []string{"{", "x = (", "function() ", "x = {[", "a, "} {
		if got := describe("a = 1; " + strings.Repeat(opener, 20_000)); got != "a=1" {
			t.Errorf("%s: got %.100s", opener, got)
		}
	}
	manual.WantLimit(t, "numbers-in-file", MaxInFile)
}

func TestStepsSuitTheLiteralAndKeepItsForm(t *testing.T) {
	for _, c := range []struct {
		text  string
		steps float64
		pace  Pace
		want  string
	}{
		{"3", 1, Normal, "4"}, {"3", 1, Fine, "3.1"}, {"3", -1, Coarse, "-7"}, {"520", 1, Normal, "530"}, {"520", -1, Fine, "519"},
		{"0", -1, Normal, "-1"}, {"0.0", 1, Normal, "0.1"}, {"0.4", 3, Normal, "0.43"}, {"0.1", 20, Coarse, "0.3"}, {"1.5", 5, Coarse, "2.0"},
		{".50", 0, Normal, ".50"}, {"3.14159", 1, Normal, "3.24159"}, {"-1", 1, Normal, "0"}, {"- 2", 5, Normal, "3"}, {"-0.3", 30, Normal, "0.0"},
		{"1e-6", 2, Normal, "3e-6"}, {"2.5E+3", -30, Normal, "-0.5E+3"}, {"1e999", 1, Normal, "2e999"},
		{"0x0F", 1, Fine, "0x10"}, {"0x00FF", -1, Normal, "0x00F5"}, {"0Xa", -11, Normal, "-0X1"},
		{"a-1", -5, Normal, "0"}, {"a - 1", -5, Normal, "-4"}, {"2 ^ a", -5, Normal, "0"},
		{"{ 1, 0.5, 0 }", -1, Normal, "0.99"}, {"{ 1, 1, 0 }", 1, Normal, "2"},
	} {
		l := only(t, "x = "+c.text)
		if got := l.Plus(c.steps * l.Step(c.pace)); got != c.want {
			t.Errorf("%s after %v steps at pace %d is %s, want %s", c.text, c.steps, c.pace, got, c.want)
		}
	}
}

func TestAColourIsShiftedInOneChannel(t *testing.T) {
	for _, c := range []struct {
		text    string
		channel Channel
		amount  float64
		want    string
	}{
		{"#f00", Hue, 120, "#00ff00"}, {"#C04080", Hue, -360, "#C04080"}, {"#C04080", Hue, 30, "#C04040"}, {"#888", Hue, 90, "#888"},
		{"#102030", Green, 999, "#10ff30"}, {"#102030", Opacity, -127, "#10203080"}, {"#1234", Opacity, 255, "#112233ff"}, {"Red", Blue, 1, "#FF0001"},
	} {
		if got := only(t, `color = "`+c.text+`"`).Shifted(c.channel, c.amount); got != c.want {
			t.Errorf("%s with %v more %v is %s, want %s", c.text, c.amount, c.channel, got, c.want)
		}
	}
}

func TestATypedValueIsALiteralOfTheSameKindAndNothingElse(t *testing.T) {
	for source, refused := range map[string][]string{
		"x = 1":      {"", "nan", "inf", "1_0", "1,5", "--1", "+1", "1 end", "true", "1\n"},
		"x = a-1":    {"-1"},
		"x = true":   {"1", "nil"},
		`x = "#fff"`: {"", "red", `#fff"`, "#ff"},
	} {
		for _, typed := range refused {
			if only(t, source).Check(typed) == nil {
				t.Errorf("%s takes %q", source, typed)
			}
		}
	}
}

// Each literal of the shipped rules is changed, and the tokens around it must stay as they are.
func TestEveryShippedLiteralHasItsOwnPathAndCanBeChanged(t *testing.T) {
	repository, total := os.DirFS(testkit.Repository()), 0
	testkit.Must(t, fs.WalkDir(repository, "scripts", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".lua" {
			return err
		}
		source := testkit.Read(t, file)
		literals, _ := Find(source)
		values := Values{}
		for _, l := range literals {
			values[Key{file, l.Path}] = [...]func() string{
				Number: func() string { return l.Plus(l.Step(Normal) * -3) },
				Switch: l.Toggled,
				Color:  func() string { return l.Shifted(Opacity, -1) },
			}[l.Kind]()
		}
		total += len(literals)
		files := map[string][]byte{file: []byte(source)}
		problems := values.Apply(files)
		if len(values) != len(literals) || len(problems) > 0 {
			t.Errorf("%s has %d literals and %d paths, and the problems %v", file, len(literals), len(values), problems)
		}
		values.DropUnchanged(files)
		if len(values) > 0 || countBesideMinus(source) != countBesideMinus(string(files[file])) {
			t.Errorf("%s has lost %v, or has other tokens", file, values)
		}
		return nil
	}))
	if total < 1000 {
		t.Errorf("only %d literals were found", total)
	}
}

func countBesideMinus(source string) (tokens int) {
	for word := range compile.Words(source) {
		if word.Text != "-" {
			tokens++
		}
	}
	return tokens
}
