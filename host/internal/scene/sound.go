package scene

// Sound is a request to play a sound once.
type Sound struct {
	Name          string
	Volume, Pitch float32
	// Pan goes from -1, the left, to 1.
	Pan float32
}

// Cue is a sound that should be repeating: the music, or a loop.
type Cue struct {
	Sound
	// ID tells two loops of one sound apart, and Began is the tick at which this one began.
	// A cue with the name, the ID and the tick of one that is playing is that one.
	ID    string
	Began int
	// Position is the seconds into the sound at which to start, if it is not playing yet.
	Position float64
	// Fade is the seconds that a change to this music should take.
	Fade float32
}

// Soundtrack is all that should be repeating.
type Soundtrack struct {
	// Music has no name if there should be none.
	Music Cue
	Loops []Cue
	// These are the player's settings, from 0 to 1.
	MusicVolume, LoopVolume float32
}
