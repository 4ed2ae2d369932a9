package main

import "maps"

// seasonIcons are the season's falling things, baskets, medals and tokens.
func seasonIcons() map[string]*canvas {
	sprites := seasonKinds()
	maps.Copy(sprites, seasonBaskets())
	return sprites
}
