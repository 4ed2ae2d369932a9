package docs

import (
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

// stepsForHiddenState is a little more than check plays before it looks for variables outside state.
const stepsForHiddenState = 200

// followExample saves the example that has a label, and types the commands whose label adds "-run" to that.
// It fails the test if check finds anything in the result.
func (r *reader) followExample(label, file string) launch {
	r.t.Helper()
	r.write(file, manual.Example(r.t, label))
	l := r.typeCommands(manual.Example(r.t, label+"-run"))
	l.wantNoFindings(r.t)
	return l
}

func (l launch) wantNoFindings(t *testing.T) {
	t.Helper()
	var findings []string
	if isMod := l.sources.Selection.Named != nil; isMod {
		findings = gametest.FindingsIn(t, cmp.Or(l.mode, "harvest"), l.sources, 5)
	} else {
		findings = gametest.Findings(t, l.sources, stepsForHiddenState)
	}
	if findings != nil {
		t.Errorf("check finds %q", findings)
	}
}

// playExample starts a run of an example, as followExample leaves it.
func playExample(t *testing.T, label, file string) *gametest.Game {
	t.Helper()
	return newReader(t).followExample(label, file).start(t, gametest.Options{})
}

// bankApples starts a run of the shipped game, and banks a load of each size at once. An apple is worth 10.
func (l launch) bankApples(t *testing.T, sizes string) *gametest.Game {
	t.Helper()
	scripts := gametest.Append(l.scripts(t), "main.lua", `
		local plain_init = init
		function init()
			plain_init()
			for _, size in ipairs { `+sizes+` } do
				for i = 1, size do state.basket.load[i] = { kind = "apple", value = 10 } end
				require("bank").cash_in()
			end
		end`)
	return gametest.Start(t, scripts, 1, gametest.Options{Mode: l.mode})
}

// wantShown returns the first item of the picture that is a certain sprite or text.
func wantShown(t *testing.T, g *gametest.Game, content string) scene.Item {
	t.Helper()
	items := g.Scene().Game
	i := slices.IndexFunc(items, func(item scene.Item) bool { return item.Content == content })
	if i < 0 {
		t.Fatalf("at tick %d, the picture has no %q", g.Progress().Tick, content)
	}
	return items[i]
}

func pressPrimary(g *gametest.Game) {
	g.Input.Pressed.Primary = true
	g.Step(1)
}

func TestRecipeOfAFruit(t *testing.T) {
	l := newReader(t).followExample("recipes-fruit", "starfruit.lua")
	scripts := gametest.Append(l.scripts(t), "main.lua", `
		require("events").after("catch", function(catch) print(catch.object.kind, catch.value - score.streak_bonus()) end)`)
	var caught []string
	g := gametest.Start(t, scripts, 1, gametest.Options{Bot: true, Print: func(line string) { caught = append(caught, line) }})
	stepUntil(t, g, "a starfruit and an apple", func() bool {
		return slices.Contains(caught, "starfruit\t40") && slices.Contains(caught, "apple\t10")
	})
}

func TestRecipeOfAPerk(t *testing.T) {
	l := newReader(t).followExample("recipes-perk", "odd-lot.lua")
	l.bankApples(t, "2, 3").Want(gametest.Numbers{"score": 20 + 2*30})
}

func TestRecipeOfTheHUD(t *testing.T) {
	l := newReader(t).followExample("recipes-hud", "best-bank.lua")
	wantShown(t, l.bankApples(t, "1, 3, 2"), "Best bank: 30")
}

func TestRecipeOfAMode(t *testing.T) {
	l := newReader(t).followExample("recipes-mode", "sudden-death.lua")
	l.bankApples(t, "2").Want(gametest.Numbers{"lives": 1, "score": 3 * 20})
	l.mode = "harvest"
	l.bankApples(t, "2").Want(gametest.Numbers{"lives": 3, "score": 20})
}

func TestRecipeOfReplacedAssets(t *testing.T) {
	l := newReader(t).typeCommands(manual.Example(t, "recipes-assets-run"))
	l.wantNoFindings(t)
	shipped, modded := gametest.Assets(t), l.sources.Read().Assets
	for kind, name := range map[pack.AssetKind]string{pack.Sprites: "apple", pack.Sounds: "catch"} {
		if _, mod := modded.Origin(kind, name); mod != "new-look" || !shipped.Has(kind, name) {
			t.Errorf("the mod does not replace %s", name)
		}
	}
}

func TestRecipeOfABoss(t *testing.T) {
	l := newReader(t).followExample("recipes-boss", "mole.lua")
	// A short fight with nothing falling leaves only the boss to hurt a basket that stands still.
	scripts := gametest.Append(l.scripts(t), "main.lua", `
		require("tuning").season_mode.boss_seconds = 10
		require("spawner").update = function() end
		require("heap").kick = function() print("rocked") end`)
	isRocked := false
	g := gametest.Start(t, scripts, 1, gametest.Options{Mode: l.mode, Print: func(string) { isRocked = true }})
	lives := g.Number("lives")
	stepUntil(t, g, "the first attack", func() bool { return isRocked })
	g.Want(gametest.Numbers{"season_mode.fight.phase": 1, "lives": lives})
	g.Step(280)
	g.Want(gametest.Numbers{"season_mode.fight.phase": 2, "lives": lives - 1})
}

func TestRecipeOfAGameWithThatBoss(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.write("mole.lua", manual.Example(t, "recipes-boss")+manual.Example(t, "recipes-boss-rivals")+`
		require("tuning").practice = {}
		for name, boss in pairs(bosses) do
			if boss.act == 1 then print("a " .. game.mode .. " can begin with " .. name) end
		end`)
	r.mustSucceed(append(strings.Fields(manual.Example(t, "recipes-boss-export"))[1:], "--seeds", "1", "--ticks", "20")...)
	testkit.Must(t, os.Remove(r.path("mole.lua")))

	// The game runs with no window here.
	program := strings.TrimSpace(manual.Example(t, "recipes-boss-play"))
	played, err := exec.Command(r.path(program), "run", "--ticks", "20").Output()
	testkit.Must(t, err)
	if !strings.HasPrefix(string(played), "a season can begin with mole\nseed 1") {
		t.Errorf("the exported game gave %q", played)
	}
}

func TestRecipeOfATitleForThatGame(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.write("mole/main.lua", manual.Example(t, "recipes-boss"))
	r.write("mole/mod.json", manual.Example(t, "recipes-boss-mod"))
	r.write("mole/game.json", manual.Example(t, "recipes-boss-game"))
	r.mustSucceed("export", "mole", "--seeds", "1", "--ticks", "1")
	said, err := exec.Command(r.path(strings.TrimSpace(manual.Example(t, "recipes-boss-play"))), "--help").CombinedOutput()
	if err != nil || !strings.Contains(string(said), "Mind the Mole") {
		t.Errorf("the exported game gave %q, %v", said, err)
	}
}

func TestRecipeOfAJump(t *testing.T) {
	const onGround, onLedge = 610, 460
	g := playExample(t, "recipes-jump", "jump/main.lua")
	g.Input.X = 100
	g.Step(20)
	g.Want(gametest.Numbers{"hero.y": onGround})
	pressPrimary(g)
	g.Step(40)
	g.Want(gametest.Numbers{"hero.y": onLedge})
	g.Step(60)
	g.Want(gametest.Numbers{"hero.y": onGround})
}

func TestRecipeOfShooting(t *testing.T) {
	g := playExample(t, "recipes-shoot", "shoot/main.lua")
	pressPrimary(g)
	g.Want(gametest.Numbers{"shots": 1, "rocks": 1, "score": 0})
	g.Step(45)
	g.Want(gametest.Numbers{"shots": 0, "rocks": 0, "score": 1})
}

func TestRecipeOfAnAnimatedSprite(t *testing.T) {
	g := playExample(t, "recipes-sprite", "squirrel/main.lua")
	var frames []int
	for step := range 21 {
		if step == 1 {
			g.Input.X = -100
		}
		g.Step(1)
		frames = append(frames, wantShown(t, g, "hero").Frame.Index+1)
	}
	if frames = slices.Compact(frames); !slices.Equal(frames, []int{1, 3, 4, 5, 6}) {
		t.Errorf("it stands and then runs with the frames %v", frames)
	}
	if wantShown(t, g, "hero").StretchX >= 0 {
		t.Error("it does not face left")
	}
}

func TestRecipeOfACamera(t *testing.T) {
	g := playExample(t, "recipes-camera", "cave/main.lua")
	wantCameraAt := func(x float32) {
		t.Helper()
		if got := g.Scene().Game[0].Current.X; got != x {
			t.Errorf("the camera is at %v, want %v", got, x)
		}
	}
	g.Input.X = 100
	g.Step(40)
	wantCameraAt(640 - 3*480)
	g.Input.X = -100
	g.Step(260)
	g.Want(gametest.Numbers{"hero.x": 22})
	wantCameraAt(0)
}

func TestRecipeOfScreensAndABestScore(t *testing.T) {
	l := newReader(t).followExample("recipes-screens", "mash/main.lua")
	g := l.start(t, gametest.Options{})
	wantShown(t, g, "Mash!")
	for range 4 {
		pressPrimary(g)
	}
	g.Step(300)
	wantShown(t, g, "Game over")
	g.Input.Pressed.Secondary = true
	g.Step(1)
	g.Want(gametest.Numbers{"score": 0, "best": 3})
	wantShown(t, l.start(t, gametest.Options{Saved: g.Summary().Saved}), "Best: 3")
}

func TestRecipeOfParticles(t *testing.T) {
	g := playExample(t, "recipes-particles", "sparks/main.lua")
	pressPrimary(g)
	g.Want(gametest.Numbers{"sparks.x": 200})
	g.Step(90)
	g.Want(gametest.Numbers{"sparks.x": 0})
}

func TestRecipeOfASecondPlayer(t *testing.T) {
	g := playExample(t, "recipes-players", "duel/main.lua")
	g.Step(1)
	g.Want(gametest.Numbers{"heroes": 1})
	if !slices.ContainsFunc(g.Scene().Game, func(item scene.Item) bool { return strings.HasSuffix(item.Content, " joins") }) {
		t.Error("the second player is not invited")
	}
	g.Input = input.NewStep("", input.Players{1: {X: -100, Seat: input.Seat{Joined: true}}})
	g.Step(40)
	if first, second := wantShown(t, g, "0"), wantShown(t, g, "1"); first.Current.X > second.Current.X {
		t.Error("the coin has gone to the wrong player")
	}
}
