package audio

import (
	"encoding/binary"
	"slices"
	"testing"

	"windfall/host/internal/testkit"
)

func wavOf(encoding, bits uint16, samples string) []byte {
	le := binary.LittleEndian
	file := le.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00"), encoding)
	file = le.AppendUint16(append(file, "\x01\x00\x40\x1f\x00\x00\x00\x00\x00\x00\x00\x00"...), bits)
	return append(le.AppendUint32(append(file, "data"...), uint32(len(samples))), samples...)
}

func TestWAVsOfEachDepthDecodeAlike(t *testing.T) {
	for name, file := range map[string][]byte{
		"8-bit":  wavOf(wavInteger, 8, "\xC0"),
		"16-bit": wavOf(wavInteger, 16, "\x00\x40"),
		"24-bit": wavOf(wavInteger, 24, "\x00\x00\x40"),
		"float":  wavOf(wavFloat, 32, "\x00\x02\x00\x3F"),
		"double": wavOf(wavFloat, 64, "\x00\x00\x00\x00\x40\x00\xE0\x3F"),
	} {
		if frames, err := decode(file); err != nil || !slices.Equal(frames, []Frame{{0x4000, 0x4000}}) {
			t.Errorf("%s: got %+v, %v", name, frames, err)
		}
		for length := range file {
			if _, err := decode(file[:length]); err == nil {
				t.Errorf("%s was accepted when cut to %d bytes", name, length)
			}
		}
	}
	_, err := decode(wavOf(2, 4, "abcd"))
	testkit.WantError(t, err, "save it as 16-bit PCM")
}

func TestAWAVWrittenToAPipeRunsToItsEnd(t *testing.T) {
	const samples = "\x01\x00\x02\x00"
	for _, placeholder := range []uint32{0, 0x7FFF0000, 0x7FFFF000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF} {
		file := wavOf(wavInteger, 16, samples)
		binary.LittleEndian.PutUint32(file[len(file)-len(samples)-4:], placeholder)
		if frames, err := decode(file); err != nil || !slices.Equal(frames, []Frame{{1, 1}, {2, 2}}) {
			t.Errorf("with the size %#x, got %+v, %v", placeholder, frames, err)
		}
	}
}

func TestTheTagsOfAnEmptyWAVAreNotPlayed(t *testing.T) {
	file := append(wavOf(wavInteger, 16, ""), "LIST\x04\x00\x00\x00INFO"...)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	_, err := decode(file)
	testkit.WantError(t, err, "holds no sound")
}
