package main

import "maps"

const (
	tinplate rgb = 0xB4C0D4
	timber   rgb = 0xC98450
	brickRed rgb = 0xD9643F
)

// iconDensity is enough for a card on a large screen. There are too many icons to embed at more.
const iconDensity = 2

// seasonIcons are the season's falling things, baskets, medals and tokens.
func seasonIcons() map[string]*canvas {
	sprites := map[string]*canvas{}
	for _, group := range []map[string]*canvas{
		seasonKinds(), seasonBaskets(), seasonTokens(), graftIcons(),
		towerPerks(), lidPerks(), pressPerks(), streakPerks(), thornPerks(), tradePerks(),
	} {
		maps.Copy(sprites, group)
	}
	return sprites
}

// perkMedal is a blank medal. What is drawn on it should stay within about 48 units of its centre.
func perkMedal(color rgb) *canvas { return medalOfDensity(color, iconDensity) }
