package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"

	"windfall/host/internal/bundle"
)

// These are in an app's Contents. On a Mac the program is signed, so the game is not added to its end.
const (
	macProgramFolder = "MacOS"
	macGameZip       = "Resources/game.zip"
)

// macLauncher lets a terminal start the app by the game's name, as on the other systems.
const macLauncher = `#!/bin/sh
exec "$0.app/Contents/MacOS/${0##*/}" "$@"
`

//go:embed info.plist
var infoTemplate string

// macApp is the game as an app, which is how macOS learns its title and its icon.
func (g Game) macApp(program bundle.Program) (bundle.Files, error) {
	// An identifier has only ASCII letters and digits, and a game's name may have any.
	identifier := fmt.Sprintf("windfall.game.id%.8x", sha256.Sum256([]byte(g.Program)))
	info, infoErr := fillIn(infoTemplate, map[string]any{"Game": g, "Identifier": identifier, "Version": cmp.Or(g.Version, "0")})
	icon, iconErr := encodeICNS(g.icon)
	game, zipErr := g.zipAfter(nil)
	files := bundle.Files{
		"Info.plist":                       {Content: []byte(info)},
		macProgramFolder + "/" + g.Program: {Content: program.Content, IsExecutable: true},
		"Resources/icon.icns":              {Content: icon},
		macGameZip:                         {Content: game},
	}.Inside(g.Program + ".app/Contents")
	files[g.Program] = bundle.File{Content: []byte(macLauncher), IsExecutable: true}
	return files, errors.Join(infoErr, iconErr, zipErr)
}

// encodeICNS writes an icon of 512×512 pixels, which the format holds as a PNG in a block of the type ic09.
func encodeICNS(icon image.Image) ([]byte, error) {
	block := func(kind string, content []byte) []byte {
		const headerSize = 8
		header := binary.BigEndian.AppendUint32([]byte(kind), uint32(headerSize+len(content)))
		return slices.Concat(header, content)
	}
	var picture bytes.Buffer
	err := png.Encode(&picture, icon)
	return block("icns", block("ic09", picture.Bytes())), err
}
