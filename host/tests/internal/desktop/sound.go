package desktop

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"windfall/host/internal/testkit"
)

// useALSAConfig hides the machine's sound devices. With an empty config there is none at all.
func (d *Desktop) useALSAConfig(config string) {
	path := filepath.Join(d.T.TempDir(), "alsa.conf")
	testkit.Write(d.T, path, config)
	d.Env = append(d.Env, "ALSA_CONFIG_PATH="+path, "PULSE_SERVER=unix:"+path, "JACK_NO_START_SERVER=1")
}

// useSoundPipe gives the desktop a sound device, and returns the pipe that its samples come from.
func (d *Desktop) useSoundPipe() *os.File {
	// The sound goes to a pipe, because a file would grow by over 100 MB a second.
	path := filepath.Join(d.T.TempDir(), "sound")
	testkit.Must(d.T, exec.Command("mkfifo", path).Run())
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	testkit.Must(d.T, err)
	d.T.Cleanup(func() { pipe.Close() })
	d.useALSAConfig(fmt.Sprintf(`pcm.!default { type file; slave.pcm { type null }; file %q; format "raw" }`, path))
	return pipe
}

// Record gives the desktop a sound device that takes about as long as a real one.
// It returns a function that gives the left and the right level of each instant so far.
func (d *Desktop) Record() (heard func() [][2]float32) {
	// With no hardware to limit it, raylib chooses pairs of float32 at this rate.
	const rate, chunkFrames = 48_000, 480
	pipe := d.useSoundPipe()
	var mutex sync.Mutex
	var frames [][2]float32
	go func() {
		chunk := make([][2]float32, chunkFrames)
		pace := time.NewTicker(time.Second * chunkFrames / rate)
		defer pace.Stop()
		for binary.Read(pipe, binary.NativeEndian, chunk) == nil {
			mutex.Lock()
			frames = append(frames, chunk...)
			mutex.Unlock()
			<-pace.C
		}
	}()
	return func() [][2]float32 {
		mutex.Lock()
		defer mutex.Unlock()
		return frames
	}
}

// Listen gives the desktop a sound device, which rests after each 64 KiB.
// It returns how many bytes the device has had, and whether any was not silence.
func (d *Desktop) Listen(rest time.Duration) (bytesHeard *atomic.Int64, sounded *atomic.Bool) {
	pipe := d.useSoundPipe()
	bytesHeard = new(atomic.Int64)
	sounded = new(atomic.Bool)
	go func() {
		const chunk = 64 << 10
		samples := make([]byte, chunk)
		silence := make([]byte, chunk)
		for {
			n, err := pipe.Read(samples)
			if err != nil {
				return
			}
			if !bytes.Equal(samples[:n], silence[:n]) {
				sounded.Store(true)
			}
			bytesHeard.Add(int64(n))
			time.Sleep(rest * time.Duration(n) / chunk)
		}
	}()
	return bytesHeard, sounded
}
