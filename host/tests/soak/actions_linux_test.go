package soak

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/testkit"
)

// onEachStep is a format that makes a statement part of the rules.
const onEachStep = `require("events").on("input", function() %s end) `

// actions returns those of one round.
func (s *soak) actions() []action {
	later := func(lua string) string { return fmt.Sprintf(onEachStep, "if game.tick % 45 == 0 then "+lua+" end") }
	badSave := func(name, lua, message string) action {
		return action{"saves with " + name, func() bool { return s.saveBadScript(lua, message) }}
	}
	return []action{
		{"keys", s.pressKeys}, {"keys", s.pressKeys}, {"buttons", s.pressButtons}, {"second players", s.playAsSecond},
		{"resizes", s.resize}, {"rewinds", s.rewind}, {"loops", s.saveInTheLoop}, {"mods", s.switchMod},
		{"spells of play", s.playOn}, {"spells of play", s.playOn}, {"spells of play", s.playOn},

		{"good saves", s.saveGoodScript}, {"good saves", s.saveGoodScript}, {"sprites", s.saveSprite}, {"sounds", s.saveSound},
		badSave("bad syntax", "speed = = 1 ", "tuning.lua:1:"),
		badSave("a fault on loading", "error('on loading') ", ": on loading"),
		badSave("a loop on loading", "while true do end ", "endless loop"),
		badSave("a later fault", later("error('later')"), ": later"),
		badSave("a bad state", later("state.callback = ('').gmatch('', '')"), "cannot be saved"),
		badSave("a later loop", later("while true do end"), "endless loop"),
		// Which limit stops this one depends on the machine's speed, and each ends in a question.
		badSave("a growing table", later("local all = {} while true do all[#all + 1] = { all } end"), "?"),

		{"statements", s.changeState}, {"watches", s.watch}, {"whys", s.askWhy}, {"finds", s.findThing},
		{"drags", s.dragNumber}, {"profiles", s.readProfile}, {"clips", s.saveClip}, {"shared replays", s.shareReplay},
	}
}

func (s *soak) restart() bool {
	hasNewRun := changes(func() string { return strings.Join(s.playerFiles("runs/*.replay"), " ") })
	s.press("F5")
	s.resume()
	return s.within(patience, hasNewRun)
}

// playOn gives the season time to get on, since most other actions stop it or take it back.
func (s *soak) playOn() bool { return s.within(2*patience, prints(&s.Stdout, "rent_pay")) }

// pressKeys moves through menus but never chooses a row, so it cannot quit the game.
// It leaves the numbers closed, where it could break the rules for good.
func (s *soak) pressKeys() bool {
	s.pressSome("Left Right Up Down a d w s Escape BackSpace comma period End Prior Next Tab q 7 bracketleft bracketright " +
		"F1 F2 F3 F4 F6 F7 F8 F9 F10 F12 ctrl+Down ctrl+Right ctrl+Prior " +
		"ctrl+b ctrl+e ctrl+f ctrl+g ctrl+l ctrl+m ctrl+p ctrl+u ctrl+w")
	s.resume()
	s.press("F7", "F7", "F7", "F7")
	return true
}

// pressButtons stays in the game, where no button leads to Quit.
func (s *soak) pressButtons() bool {
	s.pointAt(s.random.IntN(1280), s.random.IntN(720))
	s.Xdotool("click", pick(s, "4", "5"))
	s.pressSome("space Return Shift_L Shift_R Left Right")
	return true
}

func (s *soak) pressSome(keys string) {
	args := []string{"key", "--delay", pick(s, "2", "30", "150")}
	for range 1 + s.random.IntN(15) {
		args = append(args, pick(s, strings.Fields(keys)...))
	}
	s.Xdotool(args...)
}

// playAsSecond joins on the right half of the keyboard, unless player 2 is there already.
func (s *soak) playAsSecond() bool {
	hasDashed := prints(&s.Stdout, "player 2 dashes")
	direction := pick(s, "Left", "Right")
	s.Xdotool("key", "Return", "keydown", direction, "sleep", "0.5", "key", "Shift_R", "keyup", direction)
	return s.within(patience, hasDashed)
}

func (s *soak) resize() bool {
	for range 3 {
		s.resizeTo(320+s.random.IntN(1600), 180+s.random.IntN(900))
		s.resume()
	}
	isFullscreen := func() bool { return s.Bounds().Dx() == 1920 }
	s.press("F11")
	hasFilledScreen := s.within(patience, isFullscreen)
	s.press("F11")
	s.within(patience, func() bool { return !isFullscreen() })
	return hasFilledScreen
}

func (s *soak) rewind() bool {
	before := s.tick
	s.Xdotool("keydown", "BackSpace")
	time.Sleep(time.Second)
	s.sleepUpTo(2 * time.Second)
	s.Xdotool("keyup", "BackSpace")
	s.resume()
	return s.tick < before
}

// saveInTheLoop works if the save prints for a tick that had been played before.
func (s *soak) saveInTheLoop() bool {
	s.press("F2")
	s.sleepUpTo(time.Second)
	s.Save("tuning.lua", pick(s, s.tuning, "error('in the loop') "+s.tuning))
	s.sleepUpTo(time.Second)
	isPlayedAgain := prints(&s.Stdout, "played again")
	s.Save("tuning.lua", fmt.Sprintf(onEachStep, fmt.Sprintf(`if game.tick == %d then print("played again") end`, s.tick))+s.tuning)
	hasLooped := s.within(patience, isPlayedAgain)
	s.sleepUpTo(2 * time.Second)
	s.Save("tuning.lua", s.tuning)
	return hasLooped
}

func (s *soak) switchMod() bool {
	hasSwitched := changes(func() string { return contentOf(filepath.Join(s.Config, "windfall", "mods.json")) })
	s.runCommand("mods")
	s.press("Return", "Escape")
	return s.within(patience, hasSwitched)
}

// saveGoodScript saves as various editors do.
func (s *soak) saveGoodScript() bool {
	greeting := fmt.Sprintf("save %d.", s.nextSerial())
	isLoaded := prints(&s.Stdout, greeting)
	source := fmt.Sprintf("print(%q) ", greeting) + strings.Replace(s.tuning, "speed = 520", fmt.Sprint("speed = ", 500+s.random.IntN(400)), 1)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	testkit.Must(s.T, err)
	file := pick(s, "tuning.lua", "tuning.lua~")
	s.Save(file, pick(s, source, wide, strings.ReplaceAll(source, "\n", "\r\n")))
	testkit.Must(s.T, os.Rename(filepath.Join(s.Scripts, file), filepath.Join(s.Scripts, "tuning.lua")))
	return s.within(patience, isLoaded)
}

// saveBadScript waits for the game's message, and then mends the script.
func (s *soak) saveBadScript(lua, message string) bool {
	isReported := prints(&s.Stderr, message)
	s.Save("tuning.lua", lua+s.tuning)
	wasReported := s.within(patience, isReported)
	if s.random.IntN(8) == 0 {
		testkit.Must(s.T, os.Remove(filepath.Join(s.Scripts, "tuning.lua")))
	}
	s.sleepUpTo(time.Second)
	return s.saveGoodScript() && wasReported
}

func (s *soak) saveSprite() bool {
	side := 100 + s.random.IntN(400)
	return s.saveBadThenGood("assets/apple@4x.png", "is damaged", testkit.PNG(s.T, side, side, color.White))
}

func (s *soak) saveSound() bool {
	file := pick(s, "assets/catch.wav", "assets/catch.wav", "assets/season_boss.wav")
	return s.saveBadThenGood(file, "not a WAV", testkit.Read(s.T, pick(s, "assets/victory.wav", "assets/music.wav")))
}

// saveBadThenGood works only if the game uses the asset while that is damaged.
func (s *soak) saveBadThenGood(file, message, good string) bool {
	isReported := prints(&s.Stderr, message)
	s.Save(file, "half a file")
	defer s.Save(file, good)
	return s.within(patience, isReported)
}
