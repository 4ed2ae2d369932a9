package desktop

import "image"

// Area returns the colours of a rectangle of the window, row by row.
func (d *Desktop) Area(area image.Rectangle) []Color {
	pixels := d.pixels(int16(area.Min.X), int16(area.Min.Y), uint16(area.Dx()), uint16(area.Dy()))
	colors := make([]Color, len(pixels)/bytesPerPixel)
	for i := range colors {
		colors[i] = colorAt(pixels[i*bytesPerPixel:])
	}
	return colors
}
