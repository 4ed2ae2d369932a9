package tiled

import (
	"bytes"
	"encoding/json"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
)

// This file finds the other files that a map needs, without the time that parsing it takes.

// IsLuaExport reports whether a Lua file is one that Tiled wrote.
func IsLuaExport(content []byte) bool {
	start := bytes.TrimLeft(content[:min(len(content), 200)], "\uFEFF \r\n")
	return bytes.HasPrefix(start, []byte("return")) && bytes.Contains(start, []byte("tiledversion"))
}

// MayBeMap is false for the JSON and the Lua of other programs. It is true for a map that was cut short.
func MayBeMap(content []byte) bool {
	hasWord := func(word string) bool { return bytes.Contains(content, []byte(word)) }
	return IsLuaExport(content) || slices.ContainsFunc([]string{`"tilesets"`, `"tilelayer"`, `"compressionlevel"`}, hasWord)
}

// References returns the paths of the tilesets, the templates and the pictures that a file may name, as it spells them.
func References(content []byte) (documents, pictures []string) {
	for _, field := range []string{"source", "filename", "template", "image"} {
		// One pattern fits JSON, Lua and XML.
		pattern := regexp.MustCompile(field + `"?\s*[:=]\s*("(?:[^"\\\n]|\\.){1,1000}")`)
		for _, match := range pattern.FindAllSubmatch(content, -1) {
			var reference string
			if json.Unmarshal(match[1], &reference) != nil {
				continue
			}
			if bytes.HasPrefix(content, []byte("<")) {
				reference = html.UnescapeString(reference)
			}
			if slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".lua"}, strings.ToLower(path.Ext(reference))) {
				documents = append(documents, reference)
			} else {
				pictures = append(pictures, reference)
			}
		}
	}
	slices.Sort(documents)
	slices.Sort(pictures)
	return slices.Compact(documents), slices.Compact(pictures)
}

// PathsOf lists where to look for a file that another names. Tiled gives the way from one to the other on its author's
// disk. That may lead out of the game's folder, as from scripts/ to assets/, so the file's name alone is tried too.
func PathsOf(reference, from string) []string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	joined := path.Join(path.Dir(from), reference)
	for strings.HasPrefix(joined, "../") {
		joined = joined[len("../"):]
	}
	name := path.Base(reference)
	return []string{joined, strings.TrimPrefix(joined, "scripts/"), path.Join(path.Dir(from), name), name}
}

// PictureName returns the file name of a picture as a sprite has it, with no extension and no density.
// The density is 1 unless the name states another.
func PictureName(reference string) (name string, density int) {
	name = path.Base(strings.ReplaceAll(reference, `\`, "/"))
	name = strings.TrimSuffix(name, path.Ext(name))
	for i, suffix := range []string{"@2x", "@3x", "@4x"} {
		if plain, found := strings.CutSuffix(name, suffix); found {
			return plain, 2 + i
		}
	}
	return name, 1
}
