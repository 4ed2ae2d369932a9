package pattern

// byteSet has a bit for each byte.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func (s *byteSet) addRange(first, last byte) {
	for c := int(first); c <= int(last); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
}

func (s *byteSet) invert() {
	for i := range s {
		s[i] = ^s[i]
	}
}

// addEscape adds what %c stands for: a class, its opposite, or c itself.
func (s *byteSet) addEscape(c byte) {
	const caseBit = 'a' - 'A'
	ranges := classRanges(c | caseBit)
	if ranges == "" {
		s.addRange(c, c)
		return
	}
	var class byteSet
	for ; ranges != ""; ranges = ranges[2:] {
		class.addRange(ranges[0], ranges[1])
	}
	if c&caseBit == 0 {
		class.invert()
	}
	for i := range s {
		s[i] |= class[i]
	}
}

// classRanges gives a class in the C locale, as pairs of a first and a last byte.
func classRanges(letter byte) string {
	switch letter {
	case 'a':
		return "azAZ"
	case 'c':
		return "\x00\x1f\x7f\x7f"
	case 'd':
		return "09"
	case 'l':
		return "az"
	case 'p':
		return "!/:@[`{~"
	case 's':
		return "\t\r  "
	case 'u':
		return "AZ"
	case 'w':
		return "azAZ09"
	case 'x':
		return "afAF09"
	case 'z':
		return "\x00\x00"
	}
	return ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutClass reads what matches one byte: ".", "%a", "[a-z]" or a plain character.
func cutClass(kind itemKind, source string) (next item, rest string) {
	next.kind = kind
	switch source[0] {
	case '.':
		next.set.invert()
	case '%':
		if len(source) == 1 {
			return malformedItem("malformed pattern (ends with '%')")
		}
		next.set.addEscape(source[1])
		return next, source[2:]
	case '[':
		return cutSet(next, source[1:])
	default:
		next.set.addRange(source[0], source[0])
	}
	return next, source[1:]
}

func cutSet(next item, source string) (item, string) {
	inverted := source != "" && source[0] == '^'
	if inverted {
		source = source[1:]
	}
	// The first character is a member even if it is "]".
	end := 0
	for end < len(source) && (end == 0 || source[end] != ']') {
		if source[end] == '%' {
			end++
		}
		end++
	}
	if end >= len(source) {
		return malformedItem("malformed pattern (missing ']')")
	}
	for i := 0; i < end; i++ {
		switch {
		case source[i] == '%':
			i++
			next.set.addEscape(source[i])
		case i+2 < end && source[i+1] == '-':
			next.set.addRange(source[i], source[i+2])
			i += 2
		default:
			next.set.addRange(source[i], source[i])
		}
	}
	if inverted {
		next.set.invert()
	}
	return next, source[end+1:]
}
