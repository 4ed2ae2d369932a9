package paint

import "windfall/host/internal/scene"

// settleFrames is how long a text must keep its size to count as steady. It covers several steps on the fastest display.
const settleFrames = 30

// textSizes tells which texts have a size that keeps changing, be it by a script or with the window.
// Items have no identity, so a text is taken for the one of the last frame that is most like it.
type textSizes struct {
	frame           int
	before, current []sizedText
	// likeness has the texts of the last frame under each of their clues. It is filled when a frame first needs it.
	likeness map[textLook]*sizedText
}

// textLook is what a text shows, and where.
type textLook struct {
	content    string
	x, y, size float32
	font       scene.Font
	// clue is 0 for a whole look. Otherwise it says which of clues this is.
	clue uint8
}

// clues returns the parts of a look by which a text may be recognised, the surest first.
func (l textLook) clues() [5]textLook {
	return [...]textLook{
		{clue: 1, font: l.font, x: l.x, y: l.y, size: l.size},
		{clue: 2, font: l.font, x: l.x, y: l.y, content: l.content},
		{clue: 3, font: l.font, content: l.content, size: l.size},
		{clue: 4, font: l.font, x: l.x, y: l.y},
		{clue: 5, font: l.font, content: l.content},
	}
}

type sizedText struct {
	textLook
	// settlesAt is the frame from which on the last change of size no longer counts.
	settlesAt int
	// isResizing is set by a second change before then. A single change, such as to fullscreen, is no animation.
	isResizing bool
}

func (t *textSizes) beginFrame() {
	t.frame++
	t.before, t.current = t.current, t.before
	clear(t.likeness)
}

func (t *textSizes) beginLayout() { t.current = t.current[:0] }

// isResizing must be called for each text of a frame, with its size in pixels.
func (t *textSizes) isResizing(item *scene.Item, size float32) bool {
	now := sizedText{textLook: textLook{content: item.Content, x: item.Current.X, y: item.Current.Y, size: size, font: item.Font}}
	if before := t.findBefore(now.textLook); before != nil {
		isUnsettled := t.frame < before.settlesAt
		if before.size == size {
			now.settlesAt = before.settlesAt
			now.isResizing = isUnsettled && before.isResizing
		} else {
			now.settlesAt = t.frame + settleFrames
			now.isResizing = isUnsettled
		}
	}
	t.current = append(t.current, now)
	return now.isResizing
}

func (t *textSizes) findBefore(look textLook) *sizedText {
	// Most texts are at the same place in the list as before, which saves filling the map.
	var same *sizedText
	if i := len(t.current); i < len(t.before) {
		same = &t.before[i]
		samePlace := same.x == look.x && same.y == look.y
		sameContent, sameSize := same.content == look.content, same.size == look.size
		twoAgree := (samePlace && sameContent) || (sameSize && (samePlace || sameContent))
		if same.font == look.font && twoAgree {
			return same
		}
	}
	if len(t.likeness) == 0 {
		t.fillLikeness()
	}
	for _, clue := range look.clues() {
		if found := t.likeness[clue]; found != nil {
			return found
		}
	}
	// A number that counts up as it moves and grows keeps nothing but its place in the list.
	return same
}

func (t *textSizes) fillLikeness() {
	if t.likeness == nil {
		t.likeness = map[textLook]*sizedText{}
	}
	for i := range t.before {
		for _, clue := range t.before[i].clues() {
			t.likeness[clue] = &t.before[i]
		}
	}
}
