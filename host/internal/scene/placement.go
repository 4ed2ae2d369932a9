package scene

// Placement is where the field lies once it has made room for the host's panels.
// It is in the units of a field at full size, and the zero value is that field.
type Placement struct {
	Left, Top float32
	// Shrink is the share of its size that the field has lost, from 0 to less than 1.
	Shrink float32
}

// PlaceField centres the field in a rectangle, as large as fits.
func PlaceField(left, top, width, height float32) Placement {
	scale := min(width/Width, height/Height)
	return Placement{Left: left + (width-Width*scale)/2, Top: top + (height-Height*scale)/2, Shrink: 1 - scale}
}

// Scale returns the share of its size that the field has.
func (p Placement) Scale() float32 { return 1 - p.Shrink }

// ToField converts a point of the whole picture to the nearest point of the field.
func (p Placement) ToField(x, y float32) (fieldX, fieldY float32) {
	fieldX = (x - p.Left) / p.Scale()
	fieldY = (y - p.Top) / p.Scale()
	return min(max(fieldX, 0), Width), min(max(fieldY, 0), Height)
}
