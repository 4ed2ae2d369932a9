package pack

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/typeface"
	"windfall/host/internal/vm/script"
)

// Fonts are keyed as .ttf files, whichever extension they have.
const Fonts AssetKind = ".ttf"

const otherFonts = ".bdf .dfont .eot .fnt .fon .pcf .pfb .woff .woff2"

// Font reads name.ttf, name.otf or the first font of name.ttc.
func (a Assets) Font(name string) (*typeface.File, error) {
	found, content, err := a.read(Fonts, name)
	if err != nil {
		return nil, err
	}
	font, err := typeface.Open(content)
	if errors.Is(err, typeface.ErrNotAFont) {
		err = wrongFormat(content, "TTF or OTF")
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", found, err)
	}
	return font, nil
}

func deriveFontFacts(assets Assets, name string) ([]byte, error) {
	font, err := assets.Font(name)
	if err != nil {
		return nil, err
	}
	metrics, err := font.Metrics()
	if err != nil {
		return nil, fmt.Errorf("%s %w", assets.index[Fonts.key(name)], err)
	}
	return typeface.EncodeMetrics(metrics), nil
}

// withFallbacks lets each call of game.font ask for any font, since its options may name more.
func withFallbacks(requests []request) []request {
	for _, r := range slices.Clone(requests) {
		r.Name = script.NamePattern{}
		requests = append(requests, r)
	}
	return requests
}

// explainUnreadFonts tells scripts why a font that they name is missing, if it is in the wrong format or the wrong folder.
func (a *attacher) explainUnreadFonts(requests []request, assets Assets) {
	for _, unread := range []map[string]string{assets.otherFormats, assets.misplaced} {
		for key := range unread {
			name, isFont := strings.CutSuffix(key, string(Fonts))
			if !isFont || assets.Has(Fonts, name) {
				continue
			}
			if _, isNamed := wantsAsset(requests, name); isNamed {
				a.addProblem(script.FontFacts, name, assets.explainMissing(Fonts, name).Error())
			}
		}
	}
}
