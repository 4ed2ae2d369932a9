package scene

// Family is the fonts of a text. Each character comes from the first of them that has it. A family never changes.
type Family struct {
	// Members has at least one bundled font.
	Members []Member
	// LineHeight is the distance between lines, in font sizes.
	LineHeight float64
}

// Member is a bundled font or, if it has Metrics, one among the assets.
type Member struct {
	Bundled Font
	Name    string
	Metrics *Metrics
	// Pixels draws its letters with hard edges, on whole pixels.
	Pixels bool
}

// Metrics are all that is needed to lay text out in a font, without its file. They are in the font's own units.
type Metrics struct {
	// UnitsPerEm is how many of those make a font size.
	UnitsPerEm int32
	// CapHeight is 0 if the font has no capitals.
	CapHeight int32
	// Ranges are the characters that the font has, in order.
	Ranges []CharRange
}

// CharRange is characters in a row that are all equally wide.
type CharRange struct {
	First, Last rune
	Advance     int32
}

// Families has a family for each bundled font. One that is nil stands for that font alone.
type Families [Fonts]*Family
