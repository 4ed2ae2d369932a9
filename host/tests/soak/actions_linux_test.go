package soak

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/testkit"
)

func pick[T any](s *soak, among ...T) T { return among[s.random.IntN(len(among))] }

func (s *soak) sleepUpTo(most time.Duration) { time.Sleep(time.Duration(s.random.Int64N(int64(most)))) }

func (s *soak) actAtRandom(mayRestart bool) {
	type action struct {
		name string
		do   func()
	}
	actions := []action{
		{"keys", s.pressKeys}, {"keys", s.pressKeys}, {"buttons", s.pressButtons}, {"resizes", s.resize},
		{"rewinds", s.rewind}, {"rewinds", s.rewind}, {"loops", s.saveInTheLoop}, {"mods", s.switchMod},
		{"good saves", s.saveGoodScript}, {"good saves", s.saveGoodScript}, {"bad saves", s.saveBadScript}, {"bad saves", s.saveBadScript}, {"assets", s.saveAssets},
	}
	if mayRestart {
		actions = append(actions, action{"restarts", func() { s.Xdotool(pick(s, []string{"key", "F5"}, []string{"key", "Escape", "Home"})...) }})
	}
	next := pick(s, actions...)
	s.done[next.name]++
	next.do()
}

// resume backs out of whatever is open, until steps are played.
func (s *soak) resume() {
	s.Await("the run to go on", func() bool {
		if len(s.Exited) > 0 {
			s.T.Fatalf("the game has exited with %d: %s", <-s.Exited, s.Stderr.Tail(10_000))
		}
		time.Sleep(400 * time.Millisecond)
		before := s.Stdout.Len()
		time.Sleep(600 * time.Millisecond)
		if s.Stdout.Len() > before {
			return true
		}
		s.Xdotool("key", "Escape")
		return false
	})
}

// pressKeys moves through menus but never chooses a row, so it cannot quit the game.
func (s *soak) pressKeys() {
	s.pressSome("Left Right Up Down a d w s Escape BackSpace comma period End Prior Next Tab q 7 " +
		"F1 F2 F3 F4 F6 F7 F8 F9 F10 F11 F12 ctrl+Down ctrl+Right ctrl+Prior")
	s.Xdotool("key", "F7", "F7", "F7", "F7")
}

// pressButtons may choose a row, but has no key that moves down to Quit.
func (s *soak) pressButtons() {
	s.Xdotool("mousemove", strconv.Itoa(s.random.IntN(1280)), strconv.Itoa(100+s.random.IntN(600)), "click", pick(s, "4", "5"))
	s.pressSome("space Return Shift_L Left Right")
}

func (s *soak) pressSome(keys string) {
	args := []string{"key", "--delay", pick(s, "2", "30", "150")}
	for range 1 + s.random.IntN(15) {
		args = append(args, pick(s, strings.Fields(keys)...))
	}
	s.Xdotool(args...)
}

func (s *soak) resize() {
	s.Xdotool("windowsize", strconv.Itoa(int(s.Window)), strconv.Itoa(320+s.random.IntN(1600)), strconv.Itoa(180+s.random.IntN(900)))
}

func (s *soak) rewind() {
	s.Xdotool("keydown", "BackSpace")
	s.sleepUpTo(3 * time.Second)
	s.Xdotool("keyup", "BackSpace")
}

func (s *soak) saveInTheLoop() {
	s.Xdotool("key", "F2")
	s.sleepUpTo(time.Second)
	pick(s, s.saveGoodScript, s.saveBadScript)()
	s.sleepUpTo(2 * time.Second)
}

func (s *soak) switchMod() {
	s.Xdotool("key", "--delay", "100", "Escape", "Down", "Down", "Return", "Return", "Escape", "Escape")
}

// saveGoodScript saves as various editors do.
func (s *soak) saveGoodScript() {
	source := strings.Replace(s.tuning, "speed = 520", fmt.Sprint("speed = ", 500+s.random.IntN(400)), 1)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	testkit.Must(s.T, err)
	file := pick(s, "tuning.lua", "tuning.lua~")
	s.Save(file, pick(s, source, wide, strings.ReplaceAll(source, "\n", "\r\n")))
	testkit.Must(s.T, os.Rename(filepath.Join(s.Scripts, file), filepath.Join(s.Scripts, "tuning.lua")))
}

func (s *soak) saveBadScript() {
	const later = `require("events").on("input", function() if game.tick %% 45 == 0 then %s end end) `
	s.Save("tuning.lua", pick(s,
		"speed = = 1 ",
		"error('on loading') ",
		"while true do end ",
		fmt.Sprintf(later, "error('later')"),
		fmt.Sprintf(later, "state.callback = ('').gmatch('', '')"),
		fmt.Sprintf(later, "while true do end"),
		fmt.Sprintf(later, "local all = {} while true do all[#all + 1] = { all } end"),
	)+s.tuning)
	if s.random.IntN(8) == 0 {
		testkit.Must(s.T, os.Remove(filepath.Join(s.Scripts, "tuning.lua")))
	}
	s.sleepUpTo(4 * time.Second)
	s.saveGoodScript()
}

func (s *soak) saveAssets() {
	side := 100 + s.random.IntN(400)
	s.Save("assets/apple@4x.png", pick(s, testkit.PNG(s.T, side, side, color.White), "half a picture"))
	s.Save(pick(s, "assets/catch.wav", "assets/music.wav"), pick(s, testkit.Read(s.T, "assets/victory.wav"), "half a sound"))
}
