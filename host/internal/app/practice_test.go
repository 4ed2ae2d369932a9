package app

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/loop"
)

// sprinter starts from its seed, its option and its saved coins. It goes on by speed in each step, and by 1 more while Right is held.
func sprinter(speed int) string {
	return fmt.Sprintf(`
		game.declare { modes = { { name = "plain" }, { name = "daily", daily = true } }, options = { { name = "start", default = 0, min = 0, max = 9 } } }
		function init() state.x = game.seed %% 1000 + game.option("start") + (game.saved.coins or 0) end
		function update()
			state.x = state.x + %d + input.x
			game.save("coins", state.x)
			if input.x > 0 then print("runs") game.play("step") end
			if game.tick == 100 then game.finish { score = state.x } end
		end
		function counters() return { score = state.x } end
		function snapshot() return { { shape = "player", items = { { sprite = "hero", x = state.x, y = 0 } } } } end `, speed)
}

func seeded(seed int64) func(*Options) {
	return func(o *Options) {
		o.NextSetup = func(mode string) rules.Setup { return rules.Setup{Seed: seed, Mode: mode, DailySeed: 20261001} }
	}
}

func (r *rig) runRightTo(tick int) {
	r.pending.Held = []input.Key{input.KeyRight}
	r.playTo(tick)
	r.pending.Held = nil
}

// friendsReplay starts at 325, with a seed of 20, an option of 5 and 300 coins. It goes on by 3 in each step, and ends on 625.
func friendsReplay(t *testing.T) string {
	dir := testkit.WriteAll(t, t.TempDir(), "saved.json", `{"version": 1, "game": {"coins": 300}}`)
	path := filepath.Join(dir, "friend.replay")
	r := newRig(t, sprinter(2), storingIn(dir), seeded(20), recordingIn(path), func(o *Options) { o.OptionFlags = []string{"start=5"} })
	r.runRightTo(100)
	r.wantOverlay("625")
	testkit.Must(t, r.Close())
	return path
}

func load(t *testing.T, path string) *replay.History {
	history, err := replay.LoadToContinue(path, path)
	testkit.Must(t, err)
	return history
}

// wantHeroes takes the x of the ghost, if there is one, and then of the player.
func (r *rig) wantHeroes(want ...float32) {
	r.t.Helper()
	var got []float32
	for _, item := range r.shown.Game {
		isGlow := item.Top != scene.Color(0xFFFFFFFF)
		if item.Content == "hero" && !isGlow {
			got = append(got, item.Current.X)
		}
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("at tick %d the heroes are at %v, want %v", r.tick(), got, want)
	}
}

func TestADroppedReplayIsRacedWithItsSeedStartingDataAndRules(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, sprinter(50), storingIn(dir))
	r.playTo(10)
	r.drop(friendsReplay(t))
	r.click("Race")
	r.wantHeroes(325, 325)
	r.wantOverlay("Tied")

	r.playTo(20)
	// A pause would put the scripts on disk in force in any other run.
	r.frame(0, input.KeyEscape)
	r.choose("Resume")
	r.playTo(40)
	r.wantHeroes(445, 405)
	r.wantOverlay("−40", "Ghost 445")
	r.wantPrinted("")
	if slices.ContainsFunc(r.sounds, func(s scene.Sound) bool { return s.Name == "step" }) {
		t.Error("the ghost was heard")
	}

	r.playTo(100)
	r.wantOverlay("The ghost's 625 wins by 100", "Practice")
	r.wait(1000)
	r.choose("One more go")
	r.runRightTo(100)
	r.wantOverlay("A tie with the ghost")

	// The run that the race interrupted is there to go on with, and only that has saved anything.
	r.wait(1000)
	r.choose("Title screen")
	r.wantOnDisk("500")
	r.continueRun()
	r.wantHeroes(500)
	if len(r.errors) > 0 {
		t.Error(r.errors)
	}
}

func TestARaceIsKeptAsPracticeWithAReplayOfItsOwn(t *testing.T) {
	dir := t.TempDir()
	recorded := filepath.Join(dir, "answer.replay")
	ghost := load(t, friendsReplay(t))
	r := newRig(t, sprinter(50), storingIn(dir), recordingIn(recorded), func(o *Options) { o.Ghost = ghost })
	r.playTo(100)
	scores := r.profile.Scores()
	if len(scores) != 1 || !scores[0].Practice || scores[0].Points != 525 {
		t.Fatalf("the scores are %+v", scores)
	}
	r.wantVerified(r.profile.ReplayOf(scores[0]))
	r.wantVerified(recorded)
	for _, name := range []string{"saved.json", "options.json", "runs"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			t.Errorf("the race has made %s", name)
		}
	}
}

func TestYourBestAndTodaysBestAreRacedFromTheMenus(t *testing.T) {
	r := newRig(t, sprinter(2), storingIn(t.TempDir()), seeded(7))
	r.playTo(100)
	r.wait(1000)
	r.choose("Race your best")
	r.runRightTo(100)
	r.wantOverlay("You beat the ghost's 207 by 100")

	r.wait(1000)
	r.choose("Title screen")
	r.mark("Mode", input.KeyRight)
	r.choose("Race today's best")
	r.wantOverlay("Finish a run in this mode")
	r.choose("Play")
	r.playTo(100)
	r.wait(1000)
	r.choose("Title screen", "Race today's best")
	r.wantHeroes(208, 208)

	r.runs.showTitle()
	r.now = r.now.AddDate(0, 0, 1)
	r.mark("Race today's best")
	r.wantOverlay("There is no score to race yet")
}

func TestTheGhostFollowsARewindAndTheLoopAndCanBeHidden(t *testing.T) {
	ghost := load(t, friendsReplay(t))
	r := newRig(t, sprinter(50), func(o *Options) { o.Ghost = ghost })
	wantBothAtTheTickOnShow := func() {
		t.Helper()
		tick := float32(r.session.Playhead().Tick())
		r.wantHeroes(325+3*tick, 325+2*tick)
	}
	r.playTo(90)
	r.pending.Held = []input.Key{input.KeyBackspace}
	r.frame(0, input.KeyBackspace)
	for r.session.Playhead().Tick() > 20 {
		r.frame(10)
		wantBothAtTheTickOnShow()
	}
	r.pending.Held = nil
	r.frame(0)
	r.playTo(50)
	r.wantOverlay("−50")

	r.frame(0, input.KeyF2)
	for range 200 {
		r.frame(10)
		wantBothAtTheTickOnShow()
	}
	r.frame(0, input.KeyEscape)
	r.runByName("hide ghost")
	r.wantHeroes(425)
	r.wantNoOverlay("Ghost 475")
	r.runByName("hide ghost")
	r.wantHeroes(475, 425)
}

func TestASaveReachesThePlayersRunAndNotTheGhost(t *testing.T) {
	ghost := load(t, friendsReplay(t))
	r := newRig(t, sprinter(50), func(o *Options) { o.Ghost = ghost })
	r.playTo(10)
	r.save("function (")
	r.playTo(20)
	r.wantOverlay("This edit was not applied")
	r.wantHeroes(385, 365)

	r.save(sprinter(10))
	r.playTo(30)
	r.wantHeroes(415, 465)
	r.frame(0, input.KeyF5)
	r.playTo(10)
	r.wantHeroes(355, 345)

	// The replay's rules never stand in for the player's own.
	r.save("function (")
	r.runs.showTitle()
	r.choose("Play")
	r.playTo(10)
	r.wantHeroes(500)
}

func TestARaceNeedsNoWorkingScriptsOfYourOwn(t *testing.T) {
	ghost := load(t, friendsReplay(t))
	r := newRig(t, "function (", func(o *Options) { o.Ghost = ghost })
	r.playTo(10)
	r.wantHeroes(355, 345)
	testkit.Must(t, r.ShownError())
	r.frame(0, input.KeyEscape)
	r.choose("Title screen")
	r.wantOverlay("main.lua:1")
}

func (r *rig) seekReplay(tick int) {
	watched := findReplay(r.App)
	watched.transport.direction = still
	watched.transport.seek(tick)
	r.frame(0)
}

func TestTakingOverPlaysOnFromAnyTickAndKeepsNothing(t *testing.T) {
	path := friendsReplay(t)
	before, err := os.ReadFile(path)
	testkit.Must(t, err)
	for _, tick := range []int{1, 30, 47, 99} {
		dir := t.TempDir()
		r := newRig(t, sprinter(50), storingIn(dir), onTitle)
		r.drop(path)
		r.seekReplay(tick)
		r.frame(0, 'T')
		for range 2 {
			r.wait(500)
			there := float32(325 + 3*tick)
			r.wantHeroes(there, there)
			r.frame(0, input.KeyEnter)
			r.playTo(100)
			r.wantOverlay(fmt.Sprint("The ghost's 625 wins by ", 100-tick), "the score is not kept")
			r.frame(0, input.KeyF5)
		}
		testkit.Must(t, r.Close())
		if kept := profile.Inspect(dir); len(kept.Scores()) > 0 || kept.Saved().Game["coins"] != "" || kept.LastRun(profile.UsualOrigin) != "" {
			t.Errorf("from tick %d, the profile has %v and %v", tick, kept.Scores(), kept.Saved())
		}
	}
	if after, _ := os.ReadFile(path); !slices.Equal(after, before) {
		t.Error("the replay's file has changed")
	}
}

func TestAWindowThatWasOpenedForAReplayCanTakeItOverAndGoBackToIt(t *testing.T) {
	history := load(t, friendsReplay(t))
	r := newRig(t, "", func(o *Options) { o.Replay, o.First, o.NextSetup = history, Edit{}, nil })
	r.seekReplay(100)
	r.click("Take over")
	r.wantOverlay("The run is over here")

	r.seekReplay(50)
	r.click("Take over")
	r.frame(0, input.KeyEnter)
	r.playTo(100)
	r.wantNoOverlay("Title screen")
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Replay")
	r.frame(0, 'R')
	r.playTo(10)
	r.wantHeroes(355, 345)

	// This window has no scripts of its own, which no command may trip over.
	for _, c := range r.commands {
		r.runs.restart()
		r.runs.playOn()
		r.playTo(10)
		if c.Available() && c.Name != quitCommand {
			c.Run()
			r.frame(10)
		}
	}
}

func TestTakingOverAfterAnEditGoesOnUnderTheEditedRules(t *testing.T) {
	path := filepath.Join(t.TempDir(), "edited.replay")
	r := newRig(t, sprinter(2), recordingIn(path))
	r.playTo(30)
	r.save(sprinter(5))
	r.playTo(100)
	testkit.Must(t, r.Close())

	recorded := filepath.Join(t.TempDir(), "taken.replay")
	r = newRig(t, sprinter(50), recordingIn(recorded))
	r.drop(path)
	r.frame(0, 'R')
	r.wantOverlay("edited at 0:00.50")
	r.playTo(40)
	r.wantHeroes(110, 80)

	r.drop(path)
	r.seekReplay(40)
	r.frame(0, 'T')
	r.frame(0, input.KeyEnter)
	r.playTo(50)
	r.wantHeroes(160, 160)
	r.wantVerified(recorded)
}

func TestARaceIsRefusedWithoutAFixedStepAndTheRunGoesOn(t *testing.T) {
	r := newRig(t, sprinter(50), func(o *Options) { o.Session.Scheduler = loop.Variable() })
	r.playTo(10)
	r.drop(friendsReplay(t))
	r.frame(0, 'R')
	if r.tick() != 10 || !strings.Contains(r.overlayText(), "needs a fixed step") {
		t.Errorf("at tick %d, the overlay has:\n%s", r.tick(), r.overlayText())
	}
}

func TestARaceShowsAFriendsArtAndItsOwnReplayCarriesThat(t *testing.T) {
	game := testkit.WriteAll(t, t.TempDir(), "game.json", `{"name": "cave", "title": "Cave Hop"}`,
		"main.lua", sprinter(2), "assets/hero.png", testkit.PNG(t, 4, 4, color.White))
	path := filepath.Join(t.TempDir(), "friend.replay")
	friend := newRig(t, "", withGameIn(game), recordingIn(path))
	friend.playTo(100)
	testkit.Must(t, friend.Close())
	testkit.Must(t, os.RemoveAll(game))

	for _, key := range []input.Key{'R', 'T'} {
		r := newRig(t, "", storingIn(t.TempDir()))
		r.drop(path)
		r.seekReplay(10)
		r.frame(0, key)
		r.runs.playOn()
		r.playTo(40)
		if !r.usedAssets.Has(pack.Sprites, "hero") {
			t.Errorf("after %v, the friend's sprite is missing", key)
		}
		r.commands.Named(shareCommand).Run()
		answer := load(t, r.sharedFile(".replay"))
		if assets := answer.Assets(); len(assets) != 1 || assets[0].Content == nil || answer.Credits.Game.Title != "Cave Hop" || answer.End().Tick != 40 {
			t.Errorf("after %v, the answer ends at %v, with %d assets and the credits %+v", key, answer.End(), len(assets), answer.Credits)
		}
		r.runs.showTitle()
		r.frame(0)
		if r.usedAssets.Has(pack.Sprites, "hero") || len(r.errors) > 0 {
			t.Errorf("the sprite stays on the title, or there are errors: %v", r.errors)
		}
	}
}

func TestARaceHasTheInstalledArtOfItsGameThatTheGhostNeverUsed(t *testing.T) {
	gameCalled := func(name string) string {
		return testkit.WriteAll(t, t.TempDir(), "game.json", `{"name": "`+name+`"}`,
			"main.lua", sprinter(2), "assets/boss.png", testkit.PNG(t, 4, 4, color.White))
	}
	path := filepath.Join(t.TempDir(), "friend.replay")
	friend := newRig(t, "", withGameIn(gameCalled("cave")), recordingIn(path))
	friend.playTo(20)
	testkit.Must(t, friend.Close())

	for installed, wantsBoss := range map[string]bool{"cave": true, "another": false} {
		for _, key := range []input.Key{'R', 'T'} {
			r := newRig(t, "", withGameIn(gameCalled(installed)))
			r.drop(path)
			r.seekReplay(10)
			r.frame(0, key)
			r.frame(0)
			_, _, err := r.usedAssets.Sprite("boss")
			if wantsBoss && err != nil || !wantsBoss && !strings.Contains(fmt.Sprint(err), "not installed. It was played in cave") {
				t.Errorf("in the game %s, after %v, the boss has the error %v", installed, key, err)
			}
		}
	}
}

func TestARaceWithNoFolderForThePlayersFilesWritesNone(t *testing.T) {
	ghost := load(t, friendsReplay(t))
	t.Chdir(t.TempDir())
	r := newRig(t, sprinter(50), func(o *Options) { o.Ghost = ghost })
	r.playTo(100)
	testkit.Must(t, r.Close())
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("the working folder has %v", files)
	}
}
