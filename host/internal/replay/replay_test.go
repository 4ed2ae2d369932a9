package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/savestate"
)

// memoryFile notes where each write ends, which is where each record does.
type memoryFile struct {
	bytes.Buffer
	ends    []int
	onWrite func() error
}

func (f *memoryFile) Close() error { return nil }

func (f *memoryFile) Write(p []byte) (int, error) {
	if f.onWrite != nil {
		if err := f.onWrite(); err != nil {
			return 0, err
		}
	}
	f.ends = append(f.ends, f.Len()+len(p))
	return f.Buffer.Write(p)
}

func checkpointAt(tick int) rules.Checkpoint {
	return rules.Checkpoint{Progress: rules.Progress{Tick: tick}, State: savestate.State{Bytes: fmt.Append(nil, "the state at ", tick)}}
}

func begin() *History {
	return New(rules.Setup{Seed: -7, Mode: "hard"}, testkit.Files("main.lua", "-- first", "a/b.lua", "-- b", "empty.lua", ""), checkpointAt(0))
}

func play(h *History, batches int) {
	random := rand.New(rand.NewPCG(uint64(h.End().Tick), 1))
	for range batches {
		inputs := make([]input.Step, StepsPerHash)
		for i := range inputs {
			inputs[i] = inputs[max(i-1, 0)]
			if random.IntN(8) == 0 {
				inputs[i].X = input.AxisOf(random.NormFloat64())
				inputs[i].Y = input.AxisOf(random.NormFloat64())
				inputs[i].Pointer = input.PointerAt(random.NormFloat64()*30_000, random.NormFloat64())
				in := &inputs[i]
				flags := []*bool{&in.Pointer.Active, &in.Held.Primary, &in.Held.Secondary, &in.Pressed.Primary, &in.Pressed.Secondary}
				*flags[random.IntN(5)] = random.IntN(2) == 0
			}
		}
		h.AddSteps(inputs, 50_000, checkpointAt(h.End().Tick+StepsPerHash))
	}
}

// eventful has every kind of record, and finishes.
func eventful(t testing.TB) (*History, *memoryFile) {
	h := begin()
	file := &memoryFile{}
	recorder := h.Record(file)
	play(h, 2)
	h.AddEdit(testkit.Files("main.lua", "-- second", "empty.lua", "", "new.lua", "\xff\xfe"), checkpointAt(60))
	play(h, 3)
	h.AddEdit(testkit.Files("main.lua", "-- to be rewound"), checkpointAt(150))
	h.AddFault(input.Step{X: 100}, "to be rewound")
	h.Cut(h.At(90))
	h.AddFault(input.Step{X: -100}, "main.lua:3: boom")
	h.AddNotes(Slowed)
	play(h, 12)
	last := checkpointAt(451)
	last.Finished = true
	h.AddSteps([]input.Step{input.NewStep("jump\nfire", input.Players{{Y: 5}, 3: {Held: input.DeclaredButton(1), Seat: input.Seat{Joined: true}}})}, 0, last)
	testkit.Must(t, recorder.Close())
	return h, file
}

func read(content []byte) (*History, error) { return Read(bytes.NewReader(content)) }

func TestAFileGivesItsHistoryBack(t *testing.T) {
	written, file := eventful(t)
	h, err := read(file.Bytes())
	testkit.Must(t, err)
	for name, pair := range map[string][2]any{
		"setup":    {h.Setup, rules.Setup{Seed: -7, Mode: "hard"}},
		"inputs":   {h.Inputs.All(), written.Inputs.All()},
		"outcomes": {h.outcomes, written.outcomes},
		"end":      {h.End(), Moment{451, 1}},
		"faults":   {h.Faults, []Fault{{90, input.Step{X: -100}, "main.lua:3: boom"}}},
		"flags":    {[]any{h.Notes, h.Finished, h.CutShort}, []any{Practice, true, false}},
		"first":    {h.Scripts(0), pack.Scripts(testkit.Files("main.lua", "-- first", "a/b.lua", "-- b", "empty.lua", ""))},
		"second":   {h.Scripts(1), pack.Scripts(testkit.Files("main.lua", "-- second", "empty.lua", "", "new.lua", "\xff\xfe"))},
		"changed":  {h.Edits[0].Paths(), []string{"a/b.lua", "main.lua", "new.lua"}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	frame, _ := h.KeyframeFor(h.End())
	if frame.Tick == 0 || !frame.State.Equal(checkpointAt(frame.Tick).State) || frame.Input != h.Inputs.At(frame.Tick-1) || frame.Edits != 1 {
		t.Errorf("the last keyframe is %+v", frame)
	}
}

func TestAFileCutAtAnyByteOpensUpToItsLastWholeRecord(t *testing.T) {
	_, file := eventful(t)
	for size := range file.Len() {
		h, err := read(file.Bytes()[:size])
		whole, atRecord := slices.BinarySearch(file.ends, size)
		if !atRecord {
			whole--
		}
		switch {
		case size == 0:
			testkit.WantError(t, err, "empty")
		case whole < 0:
			testkit.WantError(t, err, "cut short before its run begins")
		case err != nil || h.Finished || h.CutShort == atRecord || h.Size() != int64(file.ends[whole]):
			t.Fatalf("cut at %d of %d: %v, %+v", size, file.Len(), err, h)
		}
	}
}

func TestATailOfZerosIsACut(t *testing.T) {
	_, file := eventful(t)
	h, err := read(slices.Concat(file.Bytes()[:file.ends[2]], make([]byte, 4096)))
	if err != nil || !h.CutShort || h.End().Tick != 60 {
		t.Errorf("%v, %+v", err, h)
	}
	_, err = read(slices.Concat(file.Bytes()[:file.ends[2]], make([]byte, 4096), file.Bytes()[file.ends[2]:]))
	testkit.WantError(t, err, "is damaged")
}

func TestDamageAnywhereIsRefused(t *testing.T) {
	_, file := eventful(t)
	whole := file.Bytes()
	for at := range whole {
		want := "is damaged at byte"
		if at < len(magic) {
			want = "is not a Windfall replay"
		} else if at < len(magic)+2 {
			want = "is "
		}
		for _, flip := range []byte{0x01, 0x80, whole[at]} {
			damaged := slices.Clone(whole)
			damaged[at] ^= flip
			if flip != 0 {
				_, err := read(damaged)
				testkit.WantError(t, err, want)
			}
		}
	}
	a := file.ends[0]
	b := file.ends[1]
	c := file.ends[2]
	for _, damaged := range [][]byte{
		slices.Concat(whole[:a], whole[b:]),
		slices.Concat(whole[:b], whole[a:]),
		slices.Concat(whole[:a], whole[b:c], whole[a:b], whole[c:]),
		slices.Concat(whole[:b+3], whole[b+4:]),
		slices.Concat(whole, []byte("\n")),
		slices.Concat(whole, whole),
	} {
		_, err := read(damaged)
		testkit.WantError(t, err, "is damaged at byte")
	}
}

// forged is a record with any payload, and the right checksums.
type forged struct {
	kind    kind
	payload func(*encoder)
}

func (forged) applyTo(*History) {}

func (f forged) encode(e *encoder) kind {
	f.payload(e)
	e.unpacked = 0 // Otherwise the encoder would refuse.
	return f.kind
}

func forge(records ...record) []byte {
	e := &encoder{}
	content := e.preamble()
	for _, r := range records {
		frame, _ := e.frame(r)
		content = append(content, frame...)
	}
	return content
}

func TestWhatCannotBeAReplayIsRefusedByName(t *testing.T) {
	start := begin().first
	claiming := func(size int) record {
		return forged{kindKeyframe, func(e *encoder) {
			e.pack(make([]byte, 1<<20), nil, flate.BestSpeed)
			e.out = append(binary.AppendUvarint(nil, uint64(size)), e.out[3:]...)
		}}
	}
	edit := func(path string, size int) record {
		return editRecord{changes: []change{{path: path, after: make([]byte, size)}}}
	}
	var manyEdits []record
	for range maxUnpacked>>22 + 1 {
		manyEdits = append(manyEdits, forged{kindEdit, func(e *encoder) { edit("big.lua", 4<<20).encode(e) }})
	}
	for want, content := range map[string][]byte{
		"is not a Windfall replay":              []byte("function init() end"),
		"newer Windfall: it has version 5":      append([]byte(magic), 5, 0, 'x'),
		"more than 256 MiB, which is the limit": forge(start, claiming(1<<40)),
		"unpacks to more than 256 MiB":          forge(append([]record{start}, manyEdits...)...),
		"inflates to more than it says":         forge(start, claiming(10)),
		"cannot be unpacked":                    forge(start, claiming(2<<20)),
		"big.lua is larger than 4 MiB":          forge(start, edit("big.lua", 4<<20+1)),
		"a script has a bad name":               forge(start, edit("../outside.lua", 1)),
		"not the state that the run had":        forge(start, keyframeRecord{state: checkpointAt(99).State}),
		"must begin once":                       forge(start, start),
		"must begin once, and first":            forge(notesRecord(Bot)),
		"a number is out of range":              forge(start, cutRecord{Tick: 1}),
		"an input is out of range":              forge(start, stepsRecord{inputs: packInputs([]input.Step{{X: math.MaxInt8}}, nil)}),
		"the names of the buttons are wrong":    forge(start, layoutRecord("jump\n")),
		"a record is longer than its contents":  forge(start, forged{kindNotes, func(e *encoder) { e.text("\x00") }}),
		"a record is shorter than its contents": forge(forged{kindStart, func(e *encoder) { e.out = []byte{0, 9} }}),
		"a run of inputs is too long":           forge(start, forged{kindSteps, func(e *encoder) { e.out = []byte{1, 6} }}),
		"is cut short before its run begins":    forge(),
		"is not a Windfall replay: it is empty": nil,
	} {
		_, err := read(content)
		testkit.WantError(t, err, want)
	}
	_, err := Load(t.TempDir(), "a folder")
	testkit.WantError(t, err, "a folder is not a Windfall replay: it is not a plain file")
	_, err = Load(filepath.Join(t.TempDir(), "gone"), "gone")
	testkit.WantError(t, err, "gone cannot be read")
}

// FuzzRead also reads its input as one record with the right checksums, which no mutation would find.
func FuzzRead(f *testing.F) {
	_, file := eventful(f)
	f.Add(file.Bytes())
	for i, end := range file.ends {
		from := len(magic) + 2
		if i > 0 {
			from = file.ends[i-1]
		}
		f.Add(slices.Concat(file.Bytes()[from:from+1], file.Bytes()[from+headerSize:end-checksumSize]))
	}
	earlier, err := read(file.Bytes()[:file.ends[7]])
	testkit.Must(f, err)
	f.Fuzz(func(t *testing.T, content []byte) {
		files := [][]byte{content}
		if len(content) > 0 {
			last := forged{kind(content[0]), func(e *encoder) { e.out = content[1:] }}
			frame, _ := (&encoder{tail: earlier.tail}).frame(last)
			files = append(files, forge(last), slices.Concat(file.Bytes()[:earlier.Size()], frame))
		}
		for _, content := range files {
			h, err := read(content)
			if err != nil {
				continue
			}
			frame, _ := h.KeyframeFor(h.End())
			if h.At(math.MaxInt) != h.End() || frame.Moment().Compare(h.End()) > 0 || h.Scripts(0).CheckSize() != nil {
				t.Errorf("the history is at odds with itself: %+v", h)
			}
		}
	})
}

func TestAFileThatWasCutShortIsExtendedFromItsLastWholeRecord(t *testing.T) {
	_, file := eventful(t)
	path := filepath.Join(t.TempDir(), "a run.replay")
	testkit.Write(t, path, string(file.Bytes()[:file.Len()-3]))
	h, err := LoadToContinue(path, "")
	testkit.Must(t, err)
	recorder, err := h.RecordIn(path)
	testkit.Must(t, err)
	play(h, 13)
	testkit.Must(t, recorder.Close())

	again, err := Load(path, "")
	testkit.Must(t, err)
	if frame, _ := again.KeyframeFor(again.End()); again.CutShort || !slices.Equal(again.Inputs.All(), h.Inputs.All()) || frame.Tick != 450+13*StepsPerHash {
		t.Errorf("it ends at %+v, with a keyframe at %d", again.End(), frame.Tick)
	}
}

func TestAStalledDiskDoesNotHoldTheGame(t *testing.T) {
	h := begin()
	disk := make(chan struct{})
	file := &memoryFile{onWrite: func() error { <-disk; return nil }}
	recorder := h.Record(file)
	play(h, 1000)
	close(disk)
	testkit.Must(t, recorder.Flush())
	if again, err := read(file.Bytes()); err != nil || again.End() != h.End() {
		t.Errorf("%v, %+v", err, again)
	}
	testkit.Must(t, recorder.Close())
}

func TestARecorderCountsTowardsTheLimitAsTheReaderDoes(t *testing.T) {
	h := begin()
	e := &encoder{}
	content := e.preamble()
	edit := editRecord{changes: changesBetween(h.scripts, testkit.Files("main.lua", "-- new")), after: outcomeOf(checkpointAt(0))}
	for _, r := range []record{h.first, edit, keyframeRecord{state: checkpointAt(0).State}, stepsRecord{inputs: h.pack(make([]input.Step, 9)...)}, layoutRecord("jump"), faultRecord{input: h.pack(input.Step{})}} {
		frame, err := e.frame(r)
		testkit.Must(t, err)
		content = append(content, frame...)
	}
	again, err := read(content)
	testkit.Must(t, err)
	if again.tail.unpacked != e.unpacked {
		t.Errorf("the recorder counts %d bytes, and the reader %d", e.unpacked, again.tail.unpacked)
	}
	e.unpacked = maxUnpacked
	if _, err := e.frame(faultRecord{}); err != errTooLarge {
		t.Errorf("past the limit, got %v", err)
	}
}

func TestOnlyAReplayIsWrittenOver(t *testing.T) {
	dir := t.TempDir()
	_, file := eventful(t)
	for name, content := range map[string]string{"old.replay": file.String(), "empty": "", "main.lua": "precious"} {
		path := filepath.Join(dir, name)
		testkit.Write(t, path, content)
		err := CheckTarget(path)
		if after, _ := os.ReadFile(path); string(after) != content || (err != nil) != strings.HasSuffix(name, ".lua") {
			t.Errorf("%s: %v, and it holds %.20q", name, err, after)
		}
	}
	testkit.Must(t, CheckTarget(filepath.Join(dir, "new")))
	if _, err := os.Stat(filepath.Join(dir, "new")); err == nil {
		t.Error("checking left a file behind")
	}
	testkit.WantError(t, CheckTarget(filepath.Join(dir, "no", "folder")), "cannot record the run")
	testkit.WantError(t, CheckTarget(dir), "cannot record the run")
}

func TestKeyframesStayWithinTheirBudgetAndSpreadEvenly(t *testing.T) {
	const size, count = 200 << 10, 2000
	h := begin()
	state := make([]byte, size)
	for i := range count {
		h.AddKeyframe(Keyframe{Checkpoint: rules.Checkpoint{Progress: rules.Progress{Tick: i * StepsPerHash}, State: savestate.State{Bytes: state}}})
		if held := len(h.keyframes.list) * size; held > keyframeBudget {
			t.Fatalf("%d bytes are held", held)
		}
		if recent, _ := h.KeyframeFor(Moment{Tick: (i - 40) * StepsPerHash}); i >= 40 && recent.Tick != (i-40)*StepsPerHash {
			t.Fatalf("at keyframe %d, a rewind by 40 finds the one at tick %d", i, recent.Tick)
		}
	}
	evenGap := count * StepsPerHash / (keyframeBudget / size)
	for tick := 4 * evenGap; tick < count*StepsPerHash; tick += StepsPerHash {
		if frame, _ := h.KeyframeFor(Moment{Tick: tick}); tick-frame.Tick > 4*evenGap {
			t.Fatalf("the keyframe for %d is at %d", tick, frame.Tick)
		}
	}
}
