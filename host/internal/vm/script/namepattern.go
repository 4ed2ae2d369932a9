package script

import (
	"path"
	"strings"

	"windfall/host/internal/text"
)

// NamePattern is what the source tells of a string. The zero value stands for any.
type NamePattern struct {
	// Prefix is the whole string, as it is written, if IsLiteral is set.
	Prefix, Suffix string
	IsLiteral      bool
}

// PlainPath spells a path in one way, since neither letter case nor the kind of slash counts.
func PlainPath(given string) string { return text.Fold(CleanPath(given)) }

// CleanPath returns a path with forward slashes and no needless parts. The top folder is ".".
func CleanPath(given string) string { return path.Clean(strings.ReplaceAll(given, `\`, "/")) }

// Matches reports whether the string may be a name or a path, which PlainPath gave.
func (p NamePattern) Matches(name string) bool {
	if p.IsLiteral {
		return name == PlainPath(p.Prefix)
	}
	// The letter stands for the computed part, so that a slash or a dot beside it is kept.
	prefix := strings.TrimSuffix(PlainPath(p.Prefix+"x"), "x")
	suffix := strings.TrimPrefix(PlainPath("x"+p.Suffix), "x")
	// The computed part may be a folder of ".", which takes the slash with it.
	return strings.HasPrefix(name, prefix) && strings.HasSuffix("/"+name, suffix)
}

// patternsOf covers each string that an expression may give.
func patternsOf(expression tokens) (patterns []NamePattern) {
	for _, alternative := range expression.split("or") {
		// The left side of an and is only ever the result when it is false or nil.
		conditions := alternative.split("and")
		parts := conditions[len(conditions)-1].split("..")
		pattern := patternOfPart(parts[0])
		if len(parts) > 1 {
			last := patternOfPart(parts[len(parts)-1])
			pattern = NamePattern{Prefix: pattern.Prefix, Suffix: last.Suffix}
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

// patternOfPart knows "a", ("a%d"):format(n) and string.format("a%d", n).
func patternOfPart(t tokens) NamePattern {
	switch {
	case len(t) == 1 && t.isString(0):
		return patternOfLiteral(t.text(0))
	case t.is(0, "(") && t.isString(1) && t.is(2, ")") && t.is(4, "format") && len(t.split(":")) == 2:
		return patternOfFormat(t.text(1))
	case t.is(0, "string") && t.is(2, "format") && t.isString(4) && t.is(5, ",") && len(t.split(":")) == 1:
		return patternOfFormat(t.text(4))
	}
	return NamePattern{}
}

// patternOfLiteral takes a string with its escapes as they were written. It gives up on all but that of a backslash.
func patternOfLiteral(written string) NamePattern {
	plain := strings.ReplaceAll(written, `\\`, "/")
	if strings.Contains(plain, `\`) {
		return NamePattern{}
	}
	return NamePattern{Prefix: plain, Suffix: plain, IsLiteral: true}
}

func patternOfFormat(written string) NamePattern {
	format := patternOfLiteral(written).Prefix
	prefix, _, _ := strings.Cut(format, "%")
	suffix := path.Ext(format)
	if strings.Contains(suffix, "%") || strings.HasSuffix(strings.TrimRight(strings.TrimSuffix(format, suffix), "0123456789-+ #"), "%") {
		suffix = ""
	}
	return NamePattern{Prefix: prefix, Suffix: suffix}
}
