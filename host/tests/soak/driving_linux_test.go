package soak

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"time"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// patience is how long an action waits to see its effect.
const patience = 10 * time.Second

func pick[T any](s *soak, among ...T) T { return among[s.random.IntN(len(among))] }

func (s *soak) sleepUpTo(most time.Duration) { time.Sleep(time.Duration(s.random.Int64N(int64(most)))) }

// nextSerial returns a number that tells an answer from all earlier ones.
func (s *soak) nextSerial() int {
	s.serial++
	return s.serial
}

// within reports whether something comes true in time. It ends the soak if the game has gone.
func (s *soak) within(limit time.Duration, isTrue func() bool) bool {
	for end := time.Now().Add(limit); time.Now().Before(end); time.Sleep(30 * time.Millisecond) {
		if len(s.Exited) > 0 {
			s.T.Fatalf("the game has exited with %d: %s", <-s.Exited, s.Stderr.Tail(10_000))
		}
		if isTrue() {
			return true
		}
	}
	return false
}

// prints returns a test of whether the game has printed some text since this call.
func prints(output *desktop.Output, text string) func() bool {
	before := output.Len()
	return func() bool { return strings.Contains(output.String()[before:], text) }
}

// changes returns a test of whether a value differs from what it is at this call.
func changes[T comparable](value func() T) func() bool {
	before := value()
	return func() bool { return value() != before }
}

// resume backs out of whatever is open, until the rules answer a key. It waits longer each time, in case the machine is busy.
func (s *soak) resume() {
	for wait := 500 * time.Millisecond; wait < 2*patience; wait += wait / 4 {
		digit := strconv.Itoa(1 + s.nextSerial()%6)
		isAnswered := prints(&s.Stdout, "heard "+digit)
		s.press(digit)
		if s.within(wait, isAnswered) {
			said := s.Stdout.String()
			_, err := fmt.Sscanf(said[strings.LastIndex(said, "heard "):], "heard %s at %d", &digit, &s.tick)
			testkit.Must(s.T, err)
			return
		}
		s.press("Escape")
	}
	s.T.Fatalf("the run does not go on\nstdout ends: %s\nstderr ends: %s", s.Stdout.Tail(500), s.Stderr.Tail(10_000))
}

func (s *soak) press(keys ...string) { s.Xdotool(append([]string{"key", "--delay", "30"}, keys...)...) }

func (s *soak) write(text string) { s.Xdotool("type", "--delay", "4", "--", text) }

// runCommand finds a command in the palette.
func (s *soak) runCommand(name string) {
	s.press("ctrl+p")
	s.write(name)
	s.press("Return")
}

// clearLine removes what earlier keys have left in the text field that has the keyboard.
func (s *soak) clearLine() {
	s.press("End", "ctrl+BackSpace", "ctrl+BackSpace", "ctrl+BackSpace", "ctrl+BackSpace")
}

// enter types a line into the console.
func (s *soak) enter(format string, args ...any) {
	s.press("ctrl+l")
	s.clearLine()
	s.write(fmt.Sprintf(format, args...))
	s.press("Return")
}

// comesTrue asks the console until a Lua expression is true at the tick on show.
func (s *soak) comesTrue(expression string) bool {
	serial := s.nextSerial()
	isTrue := prints(&s.Stdout, fmt.Sprintf("%d is true", serial))
	return s.within(patience, func() bool {
		s.enter(`print("%d is " .. tostring(%s))`, serial, expression)
		return s.within(time.Second, isTrue)
	})
}

// pointAt takes a place in a picture of 1280×720.
func (s *soak) pointAt(x, y int) {
	s.Xdotool("mousemove", "--window", strconv.Itoa(int(s.Window)),
		strconv.Itoa(x*windowWidth/scene.Width), strconv.Itoa(y*windowHeight/scene.Height))
}

// resumeAtUsualSize also gives the window the size on which both the pointer's places and the use of memory depend.
// It may take several tries, since leaving fullscreen sets a size too.
func (s *soak) resumeAtUsualSize() {
	const maxTries = 10
	for range maxTries {
		s.resume()
		if s.Bounds().Size() == image.Pt(windowWidth, windowHeight) {
			return
		}
		s.resizeTo(windowWidth, windowHeight)
	}
	s.T.Fatalf("the window stays at %v", s.Bounds())
}

func (s *soak) resizeTo(width, height int) {
	s.Xdotool("windowsize", strconv.Itoa(int(s.Window)), strconv.Itoa(width), strconv.Itoa(height))
}
