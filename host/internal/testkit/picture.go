package testkit

import (
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

// Picture returns a picture whose pixels a function gives.
func Picture(w, h int, at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}

// PaintedPNG returns the file of such a picture.
func PaintedPNG(t testing.TB, w, h int, at func(x, y int) color.NRGBA) string {
	var file strings.Builder
	Must(t, png.Encode(&file, Picture(w, h, at)))
	return file.String()
}
