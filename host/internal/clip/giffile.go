package clip

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
)

// This file writes GIF89a. Package image/gif needs all the frames at once, and does not tell how large each is.

const (
	// transparent is the index of a pixel that stays as it was.
	transparent = 255
	// frameHeadBytes is what writeFrame puts before a frame.
	frameHeadBytes = 8
)

// gifWriter keeps its first error for close.
type gifWriter struct{ out *bufio.Writer }

func newGIFWriter(out io.Writer, size image.Point) gifWriter {
	const eightBitsAndNoPalette = 0x70
	const loopForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	head := appendWords([]byte("GIF89a"), size.X, size.Y)
	head = append(head, eightBitsAndNoPalette, 0, 0)
	w := gifWriter{bufio.NewWriter(out)}
	_, _ = w.out.Write(append(head, loopForEver...))
	return w
}

// writeFrame shows what encodeFrame gave over the frames before it, for some hundredths of a second.
func (w gifWriter) writeFrame(frame []byte, delay int) {
	const keepAndUseTransparency = 1<<2 | 1
	head := appendWords([]byte{0x21, 0xF9, 4, keepAndUseTransparency}, min(delay, math.MaxUint16))
	_, _ = w.out.Write(append(head, transparent, 0))
	_, _ = w.out.Write(frame)
}

func (w gifWriter) close() error {
	const trailer = 0x3B
	_ = w.out.WriteByte(trailer)
	return w.out.Flush()
}

// encodeFrame returns a picture's place, palette and pixels.
func encodeFrame(picture *image.Paletted) []byte {
	const separator, hasPaletteOf256, bitsPerIndex, maxBlock = 0x2C, 0x87, 8, 255
	area := picture.Rect
	frame := appendWords([]byte{separator}, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	frame = append(frame, hasPaletteOf256)
	var colors [256 * 3]byte
	for i, entry := range picture.Palette {
		c := rgbOf(entry)
		copy(colors[3*i:], c[:])
	}
	frame = append(frame, colors[:]...)

	// Nothing here can fail: every byte is an index, and a buffer takes all that it is given.
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, bitsPerIndex)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		_, _ = packer.Write(picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()])
	}
	_ = packer.Close()
	frame = append(frame, bitsPerIndex)
	for block := range slices.Chunk(packed.Bytes(), maxBlock) {
		frame = append(frame, byte(len(block)))
		frame = append(frame, block...)
	}
	return append(frame, 0)
}

func appendWords(to []byte, numbers ...int) []byte {
	for _, n := range numbers {
		to = binary.LittleEndian.AppendUint16(to, uint16(n))
	}
	return to
}
