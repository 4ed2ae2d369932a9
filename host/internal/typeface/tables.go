package typeface

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// These are from the OpenType specification's chapter on the font file.
const (
	headerBytes      = 12
	tableRecordBytes = 16
	trueTypeMark     = "\x00\x01\x00\x00"
	postScriptMark   = "OTTO"
)

var errCutShort = errors.New("is cut short, or damaged")

// tables are the parts of a font, by their tags.
type tables map[string][]byte

// readTables returns those of a font, or of the first font of a collection.
func readTables(file []byte) (tables, error) {
	if len(file) < headerBytes+4 {
		return nil, ErrNotAFont
	}
	header := file
	switch string(file[:4]) {
	case trueTypeMark, postScriptMark, "true":
	case "ttcf":
		header = file[min(int64(binary.BigEndian.Uint32(file[headerBytes:])), int64(len(file))):]
	default:
		return nil, ErrNotAFont
	}
	if len(header) < headerBytes {
		return nil, errCutShort
	}
	records := part(header, headerBytes, tableRecordBytes*uint32(binary.BigEndian.Uint16(header[4:])))
	if records == nil {
		return nil, errCutShort
	}
	found := tables{}
	for record := range slices.Chunk(records, tableRecordBytes) {
		found[string(record[:4])] = part(file, binary.BigEndian.Uint32(record[8:]), binary.BigEndian.Uint32(record[12:]))
	}
	return found, nil
}

// part returns nil if it is not all within the file.
func part(file []byte, offset, length uint32) []byte {
	end := int64(offset) + int64(length)
	if end > int64(len(file)) {
		return nil
	}
	return file[offset:end]
}

// essentials returns only what drawing needs. Package sfnt refuses a font for any oddity in its
// kerning, its glyphs' names or the order of its tables, and many free fonts have one.
func (t tables) essentials() (tables, error) {
	has := func(tag string) bool { _, found := t[tag]; return found }
	needed := []string{"cmap", "head", "hhea", "hmtx", "maxp"}
	switch {
	case has("glyf") && !has("sbix"):
		needed = append(needed, "glyf", "loca")
	case has("CFF "):
		needed = append(needed, "CFF ")
	case has("CFF2"):
		return nil, errors.New("is a variable font with CFF2 outlines; use a static version of it")
	case has("CBDT"), has("sbix"), has("EBDT"):
		return nil, errors.New("holds pictures, as a colour emoji font does; only fonts of outlines are read")
	default:
		return nil, errors.New("is damaged: it has no outlines")
	}
	// sfnt requires a post table. Version 3 of it names no glyphs.
	kept := tables{"post": append([]byte{0, 3}, make([]byte, 30)...)}
	for _, tag := range needed {
		switch {
		case !has(tag):
			return nil, fmt.Errorf("is damaged: it has no %s table", tag)
		case t[tag] == nil:
			return nil, errCutShort
		}
		kept[tag] = t[tag]
	}
	// sfnt also refuses padding, after these two tables.
	const headBytes, countOfAdvancesAt = 54, 34
	kept["head"] = part(t["head"], 0, headBytes)
	if count := part(t["hhea"], countOfAdvancesAt, 2); count != nil {
		kept["hmtx"] = part(t["hmtx"], 0, 4*uint32(binary.BigEndian.Uint16(count)))
	}
	return kept, nil
}

// isSymbolFont reports whether the font keeps its letters at U+F000 and up, as old Windows fonts may.
func (t tables) isSymbolFont() bool {
	const recordBytes, windowsSymbol = 8, "\x00\x03\x00\x00"
	cmap := t["cmap"]
	if len(cmap) < 4 {
		return false
	}
	for record := range slices.Chunk(part(cmap, 4, recordBytes*uint32(binary.BigEndian.Uint16(cmap[2:]))), recordBytes) {
		if string(record[:4]) == windowsSymbol {
			return true
		}
	}
	return false
}

func padded(length int) int { return (length + 3) &^ 3 }

// bytes returns the size of a font that has just these tables.
func (t tables) bytes() int {
	total := headerBytes + tableRecordBytes*len(t)
	for _, table := range t {
		total += padded(len(table))
	}
	return total
}

// file returns that font, and where each table starts in it. It has no checksums, which sfnt does not read.
func (t tables) file() (file []byte, starts map[string]int) {
	file = make([]byte, t.bytes())
	copy(file, trueTypeMark)
	if t["CFF "] != nil {
		copy(file, postScriptMark)
	}
	binary.BigEndian.PutUint16(file[4:], uint16(len(t)))
	starts = map[string]int{}
	next := headerBytes + tableRecordBytes*len(t)
	for i, tag := range slices.Sorted(maps.Keys(t)) {
		record := file[headerBytes+tableRecordBytes*i:]
		copy(record, tag)
		binary.BigEndian.PutUint32(record[8:], uint32(next))
		binary.BigEndian.PutUint32(record[12:], uint32(len(t[tag])))
		starts[tag] = next
		next += padded(copy(file[next:], t[tag]))
	}
	return file, starts
}
