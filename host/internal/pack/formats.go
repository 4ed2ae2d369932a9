package pack

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// These are the usual extensions of pictures and sounds that are not read.
const (
	otherPictures = ".ase .aseprite .apng .avif .bmp .dds .gif .heic .ico .jfif .jxl .kra .psd .qoi .svg .tga .tif .tiff .webp .xcf"
	otherSounds   = ".aac .aif .aiff .au .caf .flac .it .m4a .mid .mod .mp4 .oga .opus .qoa .wave .webm .wma .xm"
)

// keysOnceConverted returns the keys by which a script may ask for a file that is neither a sprite nor a sound.
func keysOnceConverted(file string) (keys []string) {
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	for kind, others := range map[AssetKind]string{Sprites: otherPictures, Sounds: otherSounds, Fonts: otherFonts} {
		// Windows hides extensions, so a file that was renamed there may be apple.png.gif.
		hiddenKind, _ := kindOf(stem)
		wasRenamed := hiddenKind == kind
		converted := stem
		if !wasRenamed {
			converted += string(kind)
		}
		if wasRenamed || extension == "" || hasExtension(file, strings.Fields(others)...) {
			key, _ := keyOf(converted)
			keys = append(keys, key, kind.key(file))
		}
	}
	return keys
}

// formatOf names the format that a file's first bytes show, or returns "".
func formatOf(start []byte) string {
	switch found := strings.ToUpper(strings.TrimPrefix(mimetype.Detect(start).Extension(), ".")); found {
	case "TXT":
		return ""
	case "OGA":
		return "OGG"
	default:
		return found
	}
}

// wrongFormat says what a file holds in place of the format that its extension promises.
func wrongFormat(file []byte, wanted string) error {
	found := formatOf(file)
	article := "a"
	if wanted == "OGG" || wanted == "MP3" {
		article = "an"
	}
	switch {
	case len(file) == 0:
		return errors.New("is empty")
	case found == "", found == wanted:
		return fmt.Errorf("is damaged, or is not %s %s file", article, wanted)
	}
	return fmt.Errorf("is not %s %s file, but %s with the wrong extension; convert it", article, wanted, found)
}
