package soak

import (
	"fmt"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// editorFile is where the stand-in for an editor notes what it was asked to open.
const editorFile = "opened.txt"

// noteArguments is that stand-in.
func noteArguments() {
	if os.WriteFile(filepath.Join(os.Getenv(meterVariable), editorFile), []byte(strings.Join(os.Args[1:], " ")), 0o644) != nil {
		os.Exit(1)
	}
}

// opensEditor presses Ctrl+E until the editor is given a file whose name has an ending.
func (s *soak) opensEditor(ending string, before ...string) bool {
	path := filepath.Join(s.meterDir, editorFile)
	os.Remove(path)
	return s.within(patience, func() bool {
		s.press(append(before, "ctrl+e")...)
		return s.within(time.Second, func() bool { return strings.HasSuffix(contentOf(path), ending) })
	})
}

func (s *soak) changeState() bool {
	serial := s.nextSerial()
	isNoted := prints(&s.Stdout, fmt.Sprintf("noted %d\n", serial))
	s.enter("%s", pick(s, "state", "help", "state.livs", "while true do end", "= game.inspect(tuning)"))
	s.enter("state.soak.note = %d", serial)
	s.resume()
	return s.within(patience, isNoted)
}

// watch works if the playhead goes to the tick that it asks for. Until the next time, its plots follow the other actions.
func (s *soak) watch() bool {
	s.enter("unwatch")
	s.enter("watch %s", pick(s, "state.score", "state.season_mode.fight.phase", "state.basket"))
	tick := 2 + s.random.IntN(20)
	s.enter("when game.tick == %d", tick)
	defer s.leavePast()
	return s.comesTrue(fmt.Sprint("game.tick == ", tick))
}

// leavePast goes to the end of the run, since playing on from the past would cut the history short.
func (s *soak) leavePast() {
	s.runCommand("go to the end")
	s.press("ctrl+b")
}

func (s *soak) askWhy() bool {
	s.enter("why state.soak.beat")
	defer s.leavePast()
	isFound := s.opensEditor("soak.lua")
	s.press("Left", "Left", "Right")
	s.sleepUpTo(time.Second)
	return isFound
}

// findThing clicks the badge that soak.lua draws. Editing the marked value then puts its path on the prompt, where it is printed.
func (s *soak) findThing() bool {
	isFound := prints(&s.Stdout, "state.soak.badge")
	s.press("ctrl+b", "ctrl+f", pick(s, "Left", "Right", "Up", "Down"))
	s.pointAt(180, 340)
	s.Xdotool("sleep", "0.3", "click", "1", "sleep", "0.3")
	s.press("ctrl+Return", "ctrl+l", "Home")
	s.write("print[[")
	s.press("End")
	s.write("]]")
	s.press("Return")
	defer s.press("ctrl+b")
	return s.within(patience, isFound)
}

// dragNumber works if the drag changes the file, and Ctrl+Z changes that back.
func (s *soak) dragNumber() bool {
	s.Save("tuning.lua", `print("ready to drag") `+s.tuning)
	s.within(patience, prints(&s.Stdout, "ready to drag"))
	isAsShipped := func() bool { return strings.HasSuffix(contentOf(filepath.Join(s.Scripts, "tuning.lua")), s.tuning) }
	s.press("ctrl+b", "ctrl+n")
	defer s.press("ctrl+b")
	s.clearLine()
	s.write("tuning basket rim_y")

	const x, y = 970, 110 // This is the first value that the search finds.
	s.pointAt(x, y)
	s.Xdotool("sleep", "0.5", "mousedown", "1")
	for step := range 8 {
		s.pointAt(x-4*step, y)
		s.sleepUpTo(400 * time.Millisecond)
	}
	s.Xdotool("mouseup", "1")
	if !s.within(patience, func() bool { return !isAsShipped() }) {
		return false
	}
	s.press("ctrl+z")
	return s.within(patience, isAsShipped)
}

// readProfile works if the profile has a row that leads to a script.
func (s *soak) readProfile() bool {
	s.press("ctrl+b", "ctrl+u")
	defer s.press("ctrl+b")
	s.sleepUpTo(2 * time.Second)
	s.press("ctrl+u", "Right")
	return s.opensEditor(".lua", "Down", "Down")
}

// saveClip waits for the whole GIF while the game goes on. That takes a frame for each picture.
func (s *soak) saveClip() bool {
	before := len(s.playerFiles("shared/*.gif"))
	s.press("ctrl+r")
	return s.within(6*patience, func() bool {
		time.Sleep(time.Second)
		clips := s.playerFiles("shared/*.gif")
		if len(clips) == before {
			return false
		}
		content := contentOf(clips[len(clips)-1])
		if !strings.HasSuffix(content, "\x00;") { // Every GIF ends so.
			return false
		}
		clip, err := gif.DecodeAll(strings.NewReader(content))
		return err == nil && len(clip.Image) > 1
	})
}

// shareReplay leaves a file, and verifyRuns tries the last of those.
func (s *soak) shareReplay() bool {
	isShared := changes(func() int { return len(s.playerFiles("shared/*.replay")) })
	s.runCommand("share the replay")
	return s.within(patience, isShared)
}
