package main

// The plums example has a sprite and a sound of its own.

func plumSprites() map[string]*canvas {
	const plum, bloom rgb = 0xC0489C, 0xF4C8F0
	c := newCanvas(52, 64, objectDensity)
	c.stalk(1, -16)
	c.solid(ellipse(17, 20).rotated(0.2).at(0, 3), plum, 5)
	c.tint(taperedLine(4, -12, 0.6, 7, 2, 1).union(taperedLine(7, 2, 1, 2, 18, 0.5), 1), ink, 0.45)
	c.tint(ellipse(5, 9).rotated(0.3).at(-7, 3), bloom, 0.25)
	c.highlight(-8, -6, 4.5)
	return map[string]*canvas{"plum": c}
}

func plumSounds() map[string]sound {
	return map[string]sound{"plop": thud(note(60), note(84), 0.14, 0.02).normalized(0.28)}
}
