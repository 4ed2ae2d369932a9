package main

import "image"

// This file draws the platformer's hero, and the things that it meets.

func platformerPictures() map[string]image.Image {
	return map[string]image.Image{
		"hero":    heroSheet().picture(),
		"icon":    heroSheet().animations[0].frames[0].enlarged(8),
		"things":  things(),
		"terrain": terrain(),
		"clouds":  cloudStrip(),
		"hills":   hillStrip(),
		"woods":   woodStrip(),
	}
}

func platformerPalette() palette {
	return palette{
		'k': ink, 'c': cream, 'y': gold, 'r': red, 'R': 0xB02E4A, 'p': rose,
		'o': amber, 'O': 0xC8582C, // Fur.
		't': 0x3CC8B4, 'T': 0x238C94, // Cloth.
		'w': wicker, 'b': 0xA8683C, 'B': bark, // Wood.
		'l': 0xB4E05A, 'g': 0x62B54A, 'G': 0x2F8552, // Leaves.
		'v': 0x9A6AE0, 'V': violet, // Beetles.
		's': 0xD8DCEC, 'S': 0x8C8CB4, // Stone and steel.
	}
}

func heroSheet() animatedSheet {
	const tailUp = `
		.ccc.
		cccoo
		ccooo
		.oooO
		.ooOO
		.ooOO
		.oOOO
		..OOO
		...OO`
	const tailOut = `
		.....
		.....
		.cc..
		ccco.
		ccooo
		coooO
		.ooOO
		..OOO
		...OO`
	const body = `
		..o...o..
		..op..op.
		..oooooo.
		.oooooooo
		.oookooko
		.oookooko
		.ooccckcc
		..occccc.
		TTtttttt.
		.ooccco..
		oooccco..
		.oooccc..`
	const standing, striding, passing, tucked, dangling = ".OO..OO.. .OOO.OOO.", "OOO...OOO O........", "..OOOO... ...OOO...", "OOO..OOO.", ".OO..OO.. .O....O.."
	colors := platformerPalette()
	// crouch lowers the body, and leaves the feet where they are.
	pose := func(tail, legs string, crouch int) pixelArt {
		return newCell().with(colors, 1, 3+crouch, tail).with(colors, 6, 13, legs).with(colors, 6, 1+crouch, body).outlined()
	}
	return animatedSheet{"hero", []animation{
		{"idle", 400, []pixelArt{pose(tailUp, standing, 0), pose(tailUp, standing, 1)}},
		{"run", 80, []pixelArt{pose(tailOut, striding, 0), pose(tailOut, standing, 1), pose(tailUp, passing, 1), pose(tailUp, passing, 0)}},
		{"jump", 100, []pixelArt{pose(tailOut, tucked, 0)}},
		{"fall", 100, []pixelArt{pose(tailUp, dangling, 0)}},
	}}
}

// things has its frames in the order that the platformer's things.lua expects.
func things() pixelArt {
	const acorn = `
		...B....
		.bbbbbB.
		bwbbbbBB
		BBBBBBBB
		.ycyyyw.
		.ycyyyw.
		.yyyyww.
		..yyww..
		...ww...`
	const beetle = `
		...vvvvv....
		..vcvvvvv...
		.vcvvVvvvSS.
		.vvvvvvVVSck
		vvVvvvvvVSck
		VVVVVVVVVSS.`
	const mushroom = `
		....rrrrrr....
		..rrccrrrrrr..
		.rrrccrrrccrR.
		rrrrrrrrrccrRR
		RRRRRRRRRRRRRR`
	const stalk = "ccww ccww ccww cccw"
	const pole = "y w w w w w w w w w w w w w b"
	const flag, flagBlown, flagDown = "tttt.... tttttttt ttttttTT TTTTTT.. TTT.....", "..tttt.. ttttttt. tttttttT TTTTTTTT TT....T.", "SS. SSS SSS SSS SS. .S."
	const home = `
		.....rrrr.....
		...rrccrrrr...
		..rrrccrrrcR..
		.rcrrrrrrrrRR.
		rrrrrrrccrrRRR
		RRRRRRRRRRRRRR
		..wwwwwwwwww..
		..ccccccccyw..
		..cccBBBccyw..
		..ccBbbbBccw..
		..ccBbbbBccw..
		..ccBbbyBccw..
		..ccBbbbBccw..
		..ccBbbbBcww..
		..ccBbbbBcww..`
	c := platformerPalette()
	cells := []pixelArt{
		newCell().with(c, 4, 3, acorn),
		newCell().with(c, 2, 8, beetle).with(c, 3, 14, "S..S..S..S"),
		newCell().with(c, 2, 8, beetle).with(c, 4, 14, "S..S..S.."),
		newCell().with(c, 6, 12, stalk).with(c, 1, 7, mushroom),
		newCell().with(c, 6, 12, stalk).with(c, 1, 10, mushroom),
		newCell().with(c, 4, 1, pole).with(c, 5, 6, flagDown),
		newCell().with(c, 4, 1, pole).with(c, 5, 2, flag),
		newCell().with(c, 4, 1, pole).with(c, 5, 2, flagBlown),
		newCell().with(c, 1, 1, home),
	}
	for i, cell := range cells {
		cells[i] = cell.outlined()
	}
	return grid(len(cells), cells)
}
