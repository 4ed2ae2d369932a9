package replay

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/savestate"
)

// smallDisk is a target that takes only as many bytes as it has room for, and counts its syncs.
type smallDisk struct {
	stream
	held        bytes.Buffer
	room, syncs atomic.Int64
}

func newSmallDisk(room int64) *smallDisk {
	d := &smallDisk{}
	d.out = d
	d.room.Store(room)
	return d
}

func (d *smallDisk) Write(p []byte) (int, error) {
	n, _ := d.held.Write(p[:min(len(p), int(d.room.Load())-d.held.Len())])
	if n < len(p) {
		return n, errors.New("no space left")
	}
	return n, nil
}

func (d *smallDisk) Close() error { return nil }

func (d *smallDisk) sync() error {
	d.syncs.Add(1)
	return nil
}

func TestAWriteThatIsCutShortAtAnyByteIsMadeGood(t *testing.T) {
	h, want := begin(), &memoryFile{}
	recorder := h.Record(want)
	play(h, 3)
	testkit.Must(t, recorder.Close())

	for room := range int64(want.ends[3]) {
		h, disk := begin(), newSmallDisk(room)
		recorder := h.record(disk, nil)
		play(h, 3)
		testkit.WantError(t, recorder.Flush(), "cannot record the run: no space left")
		if room%2 == 0 {
			<-recorder.End()
		}
		disk.room.Store(1 << 20)
		testkit.Must(t, recorder.Close())
		if !bytes.Equal(disk.held.Bytes(), want.Bytes()) {
			t.Fatalf("with room for %d bytes at first, the file is not the same", room)
		}
	}
}

func TestARunThatHasEndedIsWrittenWithoutBeingAsked(t *testing.T) {
	h, disk := begin(), newSmallDisk(0)
	recorder := h.record(disk, nil)
	play(h, 3)
	<-recorder.End()
	disk.room.Store(1 << 20)
	<-recorder.Done()
	if again, err := read(disk.held.Bytes()); err != nil || recorder.Err() != nil || again.End() != h.End() {
		t.Errorf("%v, %v, %+v", err, recorder.Err(), again)
	}
}

func TestAPauseIsSyncedOnceAndOnlyWhenItIsWritten(t *testing.T) {
	h, disk := begin(), newSmallDisk(0)
	recorder := h.record(disk, nil)
	defer recorder.Close()
	play(h, 3)
	for _, step := range []struct{ room, syncs int64 }{{0, 0}, {1 << 20, 1}, {1 << 20, 1}} {
		disk.room.Store(step.room)
		recorder.Sync()
		_ = recorder.Flush() // It fails while there is no room.
		if syncs := disk.syncs.Load(); syncs != step.syncs {
			t.Fatalf("there were %d syncs, want %d", syncs, step.syncs)
		}
	}
}

// recordWithPoints returns a history that is being recorded as a player's run is.
func recordWithPoints(t *testing.T) (h *History, recorder *Recorder, path string) {
	h, path = begin(), filepath.Join(t.TempDir(), "run")
	recorder = h.RecordTo(withPoints(path))
	t.Cleanup(func() { recorder.Close() })
	return h, recorder, path
}

func withPoints(path string) Destination {
	return Destination{
		Locate:    func() (string, error) { return path, nil },
		PointPath: func(path string) string { return path + ".resume" },
	}
}

func TestAFileThatGoesMissingIsWrittenAfresh(t *testing.T) {
	for name, lose := range map[string]func(path string) error{
		"deleted": os.Remove,
		// Deleting a folder takes several steps, and the recorder might write a resume point between them.
		"folder gone": func(path string) error { return os.Rename(filepath.Dir(path), filepath.Join(t.TempDir(), "gone")) },
		"emptied":     func(path string) error { return os.Truncate(path, 0) },
		"shortened":   func(path string) error { return os.Truncate(path, 50) },
	} {
		h, recorder, path := recordWithPoints(t)
		play(h, 3)
		testkit.Must(t, recorder.Flush())
		testkit.Must(t, lose(path))
		play(h, 3)
		testkit.Must(t, recorder.Close())
		if again, err := Load(path, name); err != nil || !slices.Equal(again.Inputs.All(), h.Inputs.All()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARetryLeavesAloneWhatHasTakenTheFilesPlace(t *testing.T) {
	_, other := eventful(t)
	for _, content := range []string{"a letter", other.String()} {
		h, recorder, path := recordWithPoints(t)
		play(h, 3)
		testkit.Must(t, recorder.Flush())
		testkit.Write(t, path+".other", content)
		testkit.Must(t, os.Rename(path+".other", path))
		testkit.WantError(t, recorder.Close(), "is left as it is")
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("it now holds %.20q", after)
		}
	}
}

// largeAt is a checkpoint that is too large for the file to take soon.
func largeAt(tick int) rules.Checkpoint {
	c := checkpointAt(tick)
	c.State.Bytes = append(c.State.Bytes, make([]byte, 1<<20)...)
	return c
}

func playLarge(h *History, batches int) {
	for range batches {
		h.AddSteps(make([]input.Step, StepsPerHash), 1e9, largeAt(h.End().Tick+StepsPerHash))
	}
}

// resumesFrom returns where a run would resume from, as its files now stand.
func resumesFrom(t *testing.T, path string) Moment {
	h, err := Load(path, "")
	testkit.Must(t, err)
	h.UseResumePoint(path + ".resume")
	frame, _ := h.KeyframeFor(h.End())
	return frame.Moment()
}

func TestTheResumePointFollowsTheRun(t *testing.T) {
	h, recorder, path := recordWithPoints(t)
	for _, step := range []struct {
		change func()
		want   Moment
	}{
		{func() { playLarge(h, 5); recorder.Sync() }, Moment{150, 0}},
		{func() { h.AddEdit(testkit.Files("main.lua", ""), largeAt(150)) }, Moment{150, 1}},
		{func() { h.Cut(h.At(70)) }, Moment{60, 0}},
	} {
		step.change()
		testkit.Must(t, recorder.Flush())
		if got := resumesFrom(t, path); got != step.want {
			t.Errorf("it resumes from %v, want %v", got, step.want)
		}
	}
}

func TestQuittingAgainAndAgainDoesNotSwellTheFile(t *testing.T) {
	h, recorder, path := recordWithPoints(t)
	for range 3 {
		playLarge(h, 2)
		testkit.Must(t, recorder.Close())
		if got := resumesFrom(t, path); got != h.End() || h.storedBytes > 0 {
			t.Fatalf("it resumes from %v, and the file has %d bytes of keyframes", got, h.storedBytes)
		}
		var err error
		h, err = LoadToContinue(path, "")
		testkit.Must(t, err)
		recorder = h.RecordTo(withPoints(path))
	}
	play(h, 1)
	testkit.Must(t, recorder.Close())
	if _, err := os.Stat(path + ".resume"); err == nil || resumesFrom(t, path) != h.End() {
		t.Error("a small state belongs in the file itself")
	}
}

func TestADamagedOrStaleResumePointIsPassedOver(t *testing.T) {
	h, recorder, path := recordWithPoints(t)
	play(h, 2)
	recorder.Sync()
	testkit.Must(t, recorder.Flush())
	point, err := os.ReadFile(path + ".resume")
	testkit.Must(t, err)
	isUsed := func(content []byte) bool {
		testkit.Write(t, path+".tried", string(content))
		return h.Copy().UseResumePoint(path + ".tried")
	}
	if !isUsed(point) {
		t.Fatal("the point is not used")
	}
	for at := range point {
		damaged := slices.Clone(point)
		damaged[at] ^= 1
		if isUsed(damaged) || isUsed(point[:at]) {
			t.Errorf("it is used with damage at byte %d", at)
		}
	}
	h.Cut(h.At(30))
	if isUsed(point) {
		t.Error("it is used beyond the end of the run")
	}
	playLarge(h, 1)
	if isUsed(point) {
		t.Error("it is used in a run that went another way")
	}
}

func TestAResumePointOfVersion1IsRead(t *testing.T) {
	h := begin()
	play(h, 2)
	if !h.UseResumePoint("testdata/version1.resume") {
		t.Error("it was passed over")
	}
}

func TestKeyframesTakeEverLessOfAVeryLongRunsFile(t *testing.T) {
	const batchesAnHour = 3600 * 60 / StepsPerHash
	h := begin()
	c := rules.Checkpoint{State: savestate.State{Bytes: make([]byte, 48<<10)}}
	for range 2 * batchesAnHour {
		c.Tick += StepsPerHash
		h.AddSteps(make([]input.Step, StepsPerHash), 1e9, c)
	}
	if h.storedBytes > 3*storedBytesPerHalving {
		t.Errorf("two hours have %d MiB of keyframes", h.storedBytes>>20)
	}
}
