package window

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// fakeDevices is the folder that testdata/fake_evdev.c shows to GLFW in place of /dev/input.
type fakeDevices struct {
	t   *testing.T
	dir string
}

func newFakeDevices(t *testing.T, d *desktop.Desktop) fakeDevices {
	source, err := filepath.Abs("testdata/fake_evdev.c")
	testkit.Must(t, err)
	library := filepath.Join(t.TempDir(), "fake_evdev.so")
	d.Run(testkit.Tool(t, "gcc"), "-shared", "-fPIC", "-o", library, source, "-ldl")
	devices := fakeDevices{t, t.TempDir()}
	d.Env = append(d.Env, "LD_PRELOAD="+library, "FAKE_INPUT="+devices.dir)
	return devices
}

func (f fakeDevices) path(product int) string {
	return filepath.Join(f.dir, fmt.Sprint("event", product))
}

func (f fakeDevices) plugIn(product, axes, buttons int, name string) {
	whole := filepath.Join(f.t.TempDir(), "device")
	testkit.Write(f.t, whole, fmt.Sprintf("%-128s", fmt.Sprintln(product, axes, buttons, name)))
	testkit.Must(f.t, os.Link(whole, f.path(product)))
}

// send appends a struct input_event.
func (f fakeDevices) send(product int, kind, code uint16, value int32) {
	file, err := os.OpenFile(f.path(product), os.O_WRONLY|os.O_APPEND, 0)
	testkit.Must(f.t, err)
	defer file.Close()
	testkit.Must(f.t, binary.Write(file, binary.NativeEndian, struct {
		Time       unix.Timeval
		Kind, Code uint16
		Value      int32
	}{Kind: kind, Code: code, Value: value}))
}

func mappingFor(product int, controls string) string {
	return fmt.Sprintf("03000000edfe0000%02x00000001000000,Some Pad,%s,platform:Linux,", product, controls)
}

func TestGamepadsAreMappedOrExplained(t *testing.T) {
	const firstButton, sensors = 0x130, 4
	const fromFile, fromVariable, unknown = 11, 12, 13
	d := desktop.New(t)
	devices := newFakeDevices(t, d)
	// These take all of raylib's places.
	for product := 1; product <= sensors; product++ {
		devices.plugIn(product, 3, 0, "Motion Sensors")
	}
	otherVersion := strings.Replace(mappingFor(fromFile, "a:b3,misc1:b9,leftx:a1,+lefty:b0,-lefty:b1"), "01000000,", "07010000,", 1)
	d.SavePlayerFile("gamecontrollerdb.txt", "\uFEFF# My pads\r\nnonsense\r\n"+mappingFor(fromVariable, "a:b2")+"\r\n"+otherVersion)
	// This pad lacks all but the first of these parts.
	d.Env = append(d.Env, "SDL_GAMECONTROLLERCONFIG="+mappingFor(fromVariable, "x:b2,guide:b10,rightx:a2,dpup:h0.1"))
	d.Save("main.lua", testkit.MainLua(`function update()
		print(input.x .. "," .. input.y .. (input.held.primary and " primary" or "") .. (input.held.secondary and " secondary" or ""))
	end`))
	d.Play()
	d.AwaitText(&d.Stdout, "0,0\n")

	devices.plugIn(unknown, 2, 10, "Odd Pad")
	d.AwaitText(&d.Stderr, `"Odd Pad" has no mapping`)
	devices.plugIn(fromFile, 2, 10, "First Pad")
	devices.send(fromFile, unix.EV_KEY, firstButton+3, 1)
	devices.send(fromFile, unix.EV_KEY, firstButton, 1)
	devices.send(fromFile, unix.EV_ABS, 1, -100)
	d.AwaitText(&d.Stdout, "-1,1 primary\n")
	devices.plugIn(fromVariable, 2, 10, "Second Pad")
	devices.send(fromVariable, unix.EV_KEY, firstButton+2, 1)
	d.AwaitText(&d.Stdout, "-1,1 primary secondary\n")
	testkit.Must(t, os.Remove(devices.path(fromFile)))
	d.AwaitColor(desktop.PauseTitleColor)

	file := filepath.Join(d.Config, "windfall", "gamecontrollerdb.txt")
	warnings := strings.Split(strings.TrimSpace(d.Stderr.String()), "\n")
	if len(warnings) != 2 || !strings.Contains(warnings[0], file+":2: ") || !strings.Contains(warnings[1], file) {
		t.Errorf("on stderr: %s", d.Stderr.String())
	}
}
