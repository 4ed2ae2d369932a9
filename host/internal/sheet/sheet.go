// Package sheet says where the frames of a sprite sheet lie, and which of them an animation shows.
// It knows no Lua and no pixels.
package sheet

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
)

// These limit one sheet. docs/reference/sprites.md states them.
const (
	MaxFrames = 1<<16 - 1
	// MaxSide and MaxPixels are also the limits of any picture. The second leaves the scripts some memory while one is decoded.
	MaxSide   = 16384
	MaxPixels = 8192 * 4096
)

// Options are what a script says of a sheet. The sizes are in units of the field, so they hold for a picture of any density.
type Options struct {
	// FrameWidth and FrameHeight are 0 if a frame reaches across the picture.
	FrameWidth, FrameHeight int
	// Margin lies before the first row and column, and Spacing between two.
	Margin, Spacing int
	// Pixels keeps the edges of the picture's pixels sharp.
	Pixels bool
}

func (o Options) describesGrid() bool { return o != Options{Pixels: o.Pixels} }

// Sheet is a sprite that is divided into frames. It never changes.
type Sheet struct {
	Name   string
	Pixels bool
	// Frames has at least one.
	Frames []Frame
	// Density is how many of the frames' pixels make a unit of the field.
	Density int
	// Width and Height are the largest of any frame, in units.
	Width, Height float64
	// IsMissing is set if there was no picture to divide. One frame then stands for all that a script may ask for.
	IsMissing bool
	// Layout is the same for sheets whose frames lie in the same places.
	Layout [sha256.Size]byte
	// Atlas is never nil. It is empty unless the frames came from Aseprite's data.
	Atlas *Atlas
}

// Frame is one picture of a sheet.
type Frame struct {
	Sheet *Sheet
	// Index is counted from 0.
	Index int
	Cut
}

// Cut says how a frame is taken from the sheet's picture.
type Cut struct {
	Source image.Rectangle
	// Size is that of the whole frame. If its empty edges were trimmed away, Source belongs at Offset within it.
	Size, Offset image.Point
}

// Units returns the frame's size in units of the field.
func (f *Frame) Units() (width, height float64) {
	density := float64(f.Sheet.Density)
	return float64(f.Size.X) / density, float64(f.Size.Y) / density
}

// New divides a picture by the options, or else by Aseprite's data.
func New(name string, options Options, facts *Facts) (*Sheet, error) {
	s := &Sheet{Name: name, Pixels: options.Pixels, Density: facts.Density, Atlas: &Atlas{}}
	var err error
	switch {
	case options.describesGrid() || (facts.Atlas == nil && facts.AtlasProblem == ""):
		err = s.addGrid(options, facts)
	case facts.Atlas == nil:
		err = errors.New(facts.AtlasProblem)
	default:
		err = s.addAtlas(facts)
	}
	if err != nil {
		return nil, err
	}
	s.measure()
	return s, nil
}

// Missing returns a sheet for a picture that is not there.
func Missing(name string, options Options) *Sheet {
	const usualSide = 40
	s := &Sheet{Name: name, Pixels: options.Pixels, Density: 1, IsMissing: true, Atlas: &Atlas{}}
	width := cmp.Or(options.FrameWidth, options.FrameHeight, usualSide)
	s.add(Cut{Size: image.Pt(width, cmp.Or(options.FrameHeight, width))})
	s.measure()
	return s
}

func (s *Sheet) add(cut Cut) {
	s.Frames = append(s.Frames, Frame{Sheet: s, Index: len(s.Frames), Cut: cut})
}

// addGrid leaves out what is left over at the right and the bottom, and needs no margin there, as in the Tiled editor.
func (s *Sheet) addGrid(options Options, facts *Facts) error {
	margin, spacing := options.Margin*s.Density, options.Spacing*s.Density
	size := image.Pt(
		cmp.Or(options.FrameWidth*s.Density, max(facts.Width-2*margin, 1)),
		cmp.Or(options.FrameHeight*s.Density, max(facts.Height-2*margin, 1)),
	)
	pitch := size.Add(image.Pt(spacing, spacing))
	columns := (facts.Width - margin + spacing) / pitch.X
	rows := (facts.Height - margin + spacing) / pitch.Y
	switch {
	case columns <= 0 || rows <= 0:
		return fmt.Errorf("no frame of %d×%d with a margin of %d fits in the picture, which is %s",
			size.X/s.Density, size.Y/s.Density, options.Margin, facts.describeSize())
	case columns*rows > MaxFrames:
		return fmt.Errorf("that makes %d frames, and the limit is %d", columns*rows, MaxFrames)
	}
	for i := range columns * rows {
		corner := image.Pt(margin+i%columns*pitch.X, margin+i/columns*pitch.Y)
		s.add(Cut{Source: image.Rectangle{Min: corner, Max: corner.Add(size)}, Size: size})
	}
	return nil
}

func (s *Sheet) addAtlas(facts *Facts) error {
	s.Atlas = facts.Atlas
	s.Density = facts.atlasDensity()
	picture := image.Rect(0, 0, facts.Width*s.Density/facts.Density, facts.Height*s.Density/facts.Density)
	for i, frame := range s.Atlas.Frames {
		cut := frame.cut()
		if !cut.Source.In(picture) {
			return fmt.Errorf("its .json file puts frame %d outside the picture, which is %s; export both again", i+1, facts.describeSize())
		}
		s.add(cut)
	}
	return nil
}

// measure works out the fields that follow from the frames.
func (s *Sheet) measure() {
	layout := fmt.Append(nil, s.Density)
	for i := range s.Frames {
		frame := &s.Frames[i]
		width, height := frame.Units()
		s.Width, s.Height = max(s.Width, width), max(s.Height, height)
		for _, point := range [...]image.Point{frame.Source.Min, frame.Source.Max, frame.Size, frame.Offset} {
			layout = append(layout, byte(point.X), byte(point.X>>8), byte(point.Y), byte(point.Y>>8))
		}
	}
	s.Layout = sha256.Sum256(layout)
}
