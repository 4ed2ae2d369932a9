package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
)

// cellSize is the width and the height of a frame of pixel art.
const cellSize = 16

func (c rgb) opaque() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xFF}
}

// pixelArt is a picture that is drawn one whole pixel at a time.
type pixelArt struct{ *image.NRGBA }

func newPixelArt(width, height int) pixelArt {
	return pixelArt{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

func newCell() pixelArt { return newPixelArt(cellSize, cellSize) }

func (p pixelArt) set(x, y int, c rgb) { p.SetNRGBA(x, y, c.opaque()) }

func (p pixelArt) isFilled(x, y int) bool { return p.NRGBAAt(x, y).A > 0 }

// palette gives the colour of each letter in a drawing.
type palette map[rune]rgb

// with adds a drawing whose top left corner is at left, top. Each word is a row, and a dot is left clear.
func (p pixelArt) with(colors palette, left, top int, drawing string) pixelArt {
	for y, row := range strings.Fields(drawing) {
		for x, letter := range row {
			if letter != '.' {
				p.set(left+x, top+y, colors[letter])
			}
		}
	}
	return p
}

// outlined returns a copy with a line of ink around all that is drawn.
func (p pixelArt) outlined() pixelArt {
	result := newPixelArt(p.Rect.Dx(), p.Rect.Dy())
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if p.isFilled(x-1, y) || p.isFilled(x+1, y) || p.isFilled(x, y-1) || p.isFilled(x, y+1) {
				result.set(x, y, ink)
			}
		}
	}
	draw.Draw(result, result.Rect, p, image.Point{}, draw.Over)
	return result
}

// enlarged makes each pixel a square with that many to a side.
func (p pixelArt) enlarged(times int) pixelArt {
	result := newPixelArt(p.Rect.Dx()*times, p.Rect.Dy()*times)
	for y := range result.Rect.Dy() {
		for x := range result.Rect.Dx() {
			result.SetNRGBA(x, y, p.NRGBAAt(x/times, y/times))
		}
	}
	return result
}

// grid lays cells out in rows.
func grid(columns int, cells []pixelArt) pixelArt {
	rows := (len(cells) + columns - 1) / columns
	sheet := newPixelArt(columns*cellSize, rows*cellSize)
	for i, cell := range cells {
		corner := image.Pt(i%columns*cellSize, i/columns*cellSize)
		draw.Draw(sheet, cell.Rect.Add(corner), cell, image.Point{}, draw.Src)
	}
	return sheet
}

// animation is what Aseprite calls a tag.
type animation struct {
	name              string
	frameMilliseconds int
	frames            []pixelArt
}

// animatedSheet is a row of animations.
type animatedSheet struct {
	name       string
	animations []animation
}

func (s animatedSheet) picture() pixelArt {
	var cells []pixelArt
	for _, a := range s.animations {
		cells = append(cells, a.frames...)
	}
	return grid(len(cells), cells)
}

// asepriteJSON describes the sheet in the Array form of Aseprite's export.
func (s animatedSheet) asepriteJSON() []byte {
	type object = map[string]any
	var frames, tags []object
	for _, a := range s.animations {
		first := len(frames)
		for range a.frames {
			frames = append(frames, object{
				"filename":         fmt.Sprintf("%s %d", s.name, len(frames)),
				"frame":            object{"x": len(frames) * cellSize, "y": 0, "w": cellSize, "h": cellSize},
				"rotated":          false,
				"trimmed":          false,
				"spriteSourceSize": object{"x": 0, "y": 0, "w": cellSize, "h": cellSize},
				"sourceSize":       object{"w": cellSize, "h": cellSize},
				"duration":         a.frameMilliseconds,
			})
		}
		tags = append(tags, object{"name": a.name, "from": first, "to": len(frames) - 1, "direction": "forward"})
	}
	meta := object{"image": s.name + ".png", "size": object{"w": len(frames) * cellSize, "h": cellSize}, "frameTags": tags}
	file, err := json.MarshalIndent(object{"frames": frames, "meta": meta}, "", " ")
	must(err)
	return append(file, '\n')
}
