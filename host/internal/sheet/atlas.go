package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
)

// These limit Aseprite's data. docs/reference/sprites.md states the first two, and the others are Aseprite's own.
const (
	maxTags         = 10_000
	maxSlices       = 10_000
	maxMilliseconds = 1<<16 - 1
	maxRepeats      = 1<<16 - 1
)

// Atlas is what matters of Aseprite's data. Its frames are counted from 0, and its sizes are in pixels.
type Atlas struct {
	// Width and Height are those of the picture that it was written for, or 0.
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Frames []AtlasFrame `json:"frames"`
	Tags   []Tag        `json:"tags,omitempty"`
	Slices []Slice      `json:"slices,omitempty"`

	// starts has the millisecond at which each frame begins, and then that at which the last one ends.
	starts []int64
	// These find an index by a name. If several have one name, the first counts, as in Aseprite.
	frameIndex, tagIndex, sliceIndex map[string]int
}

// Box is the x and y of a top left corner, a width and a height.
type Box [4]int

// AtlasFrame is one frame of an atlas.
type AtlasFrame struct {
	Name   string `json:"name"`
	Source Box    `json:"source"`
	// Place is the position of Source within the untrimmed frame, and the size of that frame.
	Place        Box `json:"place"`
	Milliseconds int `json:"ms"`
}

func (f AtlasFrame) cut() Cut {
	corner := image.Pt(f.Source[0], f.Source[1])
	return Cut{
		Source: image.Rectangle{Min: corner, Max: corner.Add(image.Pt(f.Source[2], f.Source[3]))},
		Offset: image.Pt(f.Place[0], f.Place[1]), Size: image.Pt(f.Place[2], f.Place[3]),
	}
}

// Slice is a named rectangle within the frames, such as a hitbox.
type Slice struct {
	Name string `json:"name"`
	// Each key holds from its frame until that of the next.
	Keys []SliceKey `json:"keys"`
}

// SliceKey is where a slice lies from one frame on.
type SliceKey struct {
	Frame  int `json:"frame"`
	Bounds Box `json:"bounds"`
	// Pivot is measured from the corner of Bounds, or is nil.
	Pivot *[2]int `json:"pivot,omitempty"`
}

// At returns nil for a frame in which the slice is absent.
func (s *Slice) At(frame int) *SliceKey {
	next, _ := slices.BinarySearchFunc(s.Keys, frame+1, func(key SliceKey, frame int) int { return cmp.Compare(key.Frame, frame) })
	if next == 0 {
		return nil
	}
	key := &s.Keys[next-1]
	if key.Bounds[2] <= 0 || key.Bounds[3] <= 0 {
		return nil
	}
	return key
}

// FrameNamed returns the index of a frame.
func (a *Atlas) FrameNamed(name string) (index int, exists bool) {
	index, exists = a.frameIndex[name]
	return index, exists
}

// TagNamed returns nil if there is none.
func (a *Atlas) TagNamed(name string) *Tag { return named(a.Tags, a.tagIndex, name) }

// SliceNamed returns nil if there is none.
func (a *Atlas) SliceNamed(name string) *Slice { return named(a.Slices, a.sliceIndex, name) }

func named[T any](list []T, index map[string]int, name string) *T {
	if i, exists := index[name]; exists {
		return &list[i]
	}
	return nil
}

// FrameNames lists the names of the frames.
func (a *Atlas) FrameNames() []string {
	return namesOf(a.Frames, func(frame AtlasFrame) string { return frame.Name })
}

// TagNames lists the names of the tags.
func (a *Atlas) TagNames() []string { return namesOf(a.Tags, func(tag Tag) string { return tag.Name }) }

// SliceNames lists the names of the slices.
func (a *Atlas) SliceNames() []string {
	return namesOf(a.Slices, func(slice Slice) string { return slice.Name })
}

func namesOf[T any](list []T, nameOf func(T) string) (names []string) {
	for _, entry := range list {
		names = append(names, nameOf(entry))
	}
	return names
}

func indexOf(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		index[name] = i
	}
	return index
}

// prepare checks an atlas that has just been read, and works out the rest of it.
func (a *Atlas) prepare() error {
	switch {
	case len(a.Frames) == 0:
		return errors.New("it has no frames")
	case len(a.Frames) > MaxFrames:
		return fmt.Errorf("it has %d frames, and the limit is %d", len(a.Frames), MaxFrames)
	case len(a.Tags) > maxTags:
		return fmt.Errorf("it has %d tags, and the limit is %d", len(a.Tags), maxTags)
	case len(a.Slices) > maxSlices:
		return fmt.Errorf("it has %d slices, and the limit is %d", len(a.Slices), maxSlices)
	}
	if err := a.checkFrames(); err != nil {
		return err
	}
	for _, tag := range a.Tags {
		if err := tag.check(); err != nil {
			return fmt.Errorf("the tag %.60q %w", tag.Name, err)
		}
	}
	a.starts = make([]int64, len(a.Frames)+1)
	for i, frame := range a.Frames {
		a.starts[i+1] = a.starts[i] + int64(frame.Milliseconds)
	}
	a.frameIndex = indexOf(a.FrameNames())
	a.tagIndex = indexOf(a.TagNames())
	a.sliceIndex = indexOf(a.SliceNames())
	return nil
}

func (a *Atlas) checkFrames() error {
	isCoordinate := func(n int) bool { return n >= 0 && n <= MaxSide }
	seen := map[Cut]bool{}
	pixels := 0
	for i, frame := range a.Frames {
		for _, box := range [...]Box{frame.Source, frame.Place} {
			if !isCoordinate(box[0]) || !isCoordinate(box[1]) || !isSize(box[2], box[3]) {
				return fmt.Errorf("frame %d is %d×%d pixels at %d, %d, but a side must be from 1 to %d and a position from 0 to %[6]d",
					i+1, box[2], box[3], box[0], box[1], MaxSide)
			}
		}
		if frame.Milliseconds < 1 || frame.Milliseconds > maxMilliseconds {
			return fmt.Errorf("the duration of frame %d must be from 1 to %d ms, but it is %d", i+1, maxMilliseconds, frame.Milliseconds)
		}
		if cut := frame.cut(); !seen[cut] {
			seen[cut] = true
			pixels += cut.Size.X * cut.Size.Y
		}
	}
	if pixels > MaxPixels {
		return errors.New("its frames have more pixels together than 8192×4096 when they are not trimmed; divide them among several sheets")
	}
	return nil
}
