package sheet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/jsonc"

	"windfall/host/internal/datafile"
	"windfall/host/internal/text"
)

// usualMilliseconds is the duration of a new frame in Aseprite. Other programs write its format without durations.
const usualMilliseconds = 100

// These types have the fields that Aseprite's Export Sprite Sheet writes.

type exportedBox struct{ X, Y, W, H int }

type exportedFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize exportedBox
	Rotated                             bool
	Duration                            int
}

type exportedMeta struct {
	Size      exportedBox
	FrameTags []struct {
		Name      string
		From, To  int
		Direction Direction
		// Repeat is written in quotes.
		Repeat json.Number
	}
	Slices []struct {
		Name string
		Keys []struct {
			Frame  int
			Bounds exportedBox
			Pivot  *exportedBox
		}
	}
}

// ParseAseprite reads the Hash and the Array form of Aseprite's JSON. It returns nil for JSON of any
// other kind, since a tileset or a game's own data may have the picture's name too. Errors begin with the file's name.
func ParseAseprite(file string, content []byte) (*Atlas, error) {
	source := jsonc.ToJSON([]byte(text.Decode(content)))
	var parts struct{ Frames, Meta json.RawMessage }
	err := json.Unmarshal(source, &parts)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		mistake := datafile.ExplainSyntax(string(source), syntax)
		return nil, fmt.Errorf("%s:%d: %s", file, mistake.Line, mistake.Message)
	}
	if err != nil || parts.Frames == nil || (parts.Meta == nil && !bytes.Contains(parts.Frames, []byte(`"frame"`))) {
		return nil, nil
	}
	atlas := &Atlas{}
	err = cmp.Or(atlas.readFrames(parts.Frames), atlas.readMeta(parts.Meta))
	if err == nil {
		err = atlas.prepare()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return atlas, nil
}

// readFrames goes token by token, because the order of a hash's keys is that of the frames, and keys may repeat.
func (a *Atlas) readFrames(source []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(source))
	// The source is known to be JSON, so no token is an error.
	opening, _ := decoder.Token()
	isHash := opening == json.Delim('{')
	if !isHash && opening != json.Delim('[') {
		return errors.New("frames must be an object or a list")
	}
	for decoder.More() && len(a.Frames) <= MaxFrames {
		given := exportedFrame{Duration: usualMilliseconds}
		if isHash {
			key, _ := decoder.Token()
			given.Filename, _ = key.(string)
		}
		if err := decoder.Decode(&given); err != nil {
			return fmt.Errorf("frame %d: %w", len(a.Frames)+1, plainly(err))
		}
		if given.Rotated {
			return fmt.Errorf("frame %d is rotated; export the sheet without rotation", len(a.Frames)+1)
		}
		a.Frames = append(a.Frames, given.convert())
	}
	if decoder.More() {
		return fmt.Errorf("it has more than the limit of %d frames", MaxFrames)
	}
	return nil
}

func (f exportedFrame) convert() AtlasFrame {
	kept := cmp.Or(f.SpriteSourceSize, exportedBox{W: f.Frame.W, H: f.Frame.H})
	whole := cmp.Or(f.SourceSize, kept)
	// With Split by Grid, the position is that of the cell on the canvas, and the frame is not trimmed at all.
	if kept.W == whole.W && kept.H == whole.H {
		kept.X, kept.Y = 0, 0
	}
	// Inner padding is counted in the frame's rectangle, and nowhere else.
	padX := max(f.Frame.W-kept.W, 0) / 2
	padY := max(f.Frame.H-kept.H, 0) / 2
	return AtlasFrame{
		Name:         f.Filename,
		Source:       Box{f.Frame.X + padX, f.Frame.Y + padY, f.Frame.W - 2*padX, f.Frame.H - 2*padY},
		Place:        Box{kept.X, kept.Y, whole.W, whole.H},
		Milliseconds: f.Duration,
	}
}

func (a *Atlas) readMeta(source []byte) error {
	if source == nil {
		return nil
	}
	var meta exportedMeta
	if err := json.Unmarshal(source, &meta); err != nil {
		return fmt.Errorf("meta: %w", plainly(err))
	}
	a.Width, a.Height = meta.Size.W, meta.Size.H
	for _, given := range meta.FrameTags {
		repeats, err := strconv.Atoi(cmp.Or(given.Repeat.String(), "0"))
		if err != nil {
			return fmt.Errorf("the tag %.60q must repeat a whole number of times, but has %.20s", given.Name, given.Repeat)
		}
		a.Tags = append(a.Tags, Tag{given.Name, given.From, given.To, cmp.Or(given.Direction, Forward), repeats})
	}
	for _, given := range meta.Slices {
		slice := Slice{Name: given.Name}
		for _, key := range given.Keys {
			converted := SliceKey{Frame: key.Frame, Bounds: Box{key.Bounds.X, key.Bounds.Y, key.Bounds.W, key.Bounds.H}}
			if key.Pivot != nil {
				converted.Pivot = &[2]int{key.Pivot.X, key.Pivot.Y}
			}
			slice.Keys = append(slice.Keys, converted)
		}
		slices.SortStableFunc(slice.Keys, func(a, b SliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
		a.Slices = append(a.Slices, slice)
	}
	return nil
}

// plainly keeps Go's types out of an error about a value of the wrong kind.
func plainly(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be the JSON %.40s", cmp.Or(strings.ToLower(wrong.Field), "it"), wrong.Value)
	}
	return err
}
