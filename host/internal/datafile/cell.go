package datafile

import (
	"strconv"
	"strings"
)

// valueOf returns a cell as a number or a switch, if it is one. Decimal is as in CellOptions.
func (c CSV) valueOf(cell string, line int, decimal string) (any, error) {
	word := strings.TrimSpace(cell)
	if strings.EqualFold(word, "true") || strings.EqualFold(word, "false") {
		return strings.EqualFold(word, "true"), nil
	}
	switch {
	case decimal != "":
		word = withStatedMark(word, decimal)
	case c.Separator != ';':
		// Spreadsheets write semicolons where the comma is the decimal mark, so only then is it in doubt.
	case isGrouped(word, ",") || isGrouped(word, "."):
		return nil, errorAt(line, `%s may be a fraction or thousands; give decimal = "," or decimal = "."`, word)
	default:
		word = strings.Replace(word, ",", ".", 1)
	}
	if n, isNumber := parseDecimal(word); isNumber {
		return n, nil
	}
	return cell, nil
}

// withStatedMark returns a number with a point for its decimal mark, and nothing between its thousands.
func withStatedMark(word, decimal string) string {
	whole, fraction, hasFraction := strings.Cut(word, decimal)
	for _, mark := range []string{".", ",", " ", "\u00A0", "\u202F"} {
		if isGrouped(whole, mark) {
			whole = strings.ReplaceAll(whole, mark, "")
		}
	}
	switch {
	case strings.Contains(whole, "."):
		return "" // The point is not this file's decimal mark.
	case hasFraction:
		return whole + "." + fraction
	}
	return whole
}

// isGrouped reports whether a word is a whole number with a mark between its thousands.
func isGrouped(word, mark string) bool {
	groups := strings.Split(strings.TrimLeft(word, "+-"), mark)
	for i, group := range groups {
		isFirst := i == 0 && 1 <= len(group) && len(group) <= 3 && group[0] != '0'
		if !isDigits(group) || !isFirst && (i == 0 || len(group) != 3) {
			return false
		}
	}
	return len(groups) > 1
}

func isDigits(word string) bool { return strings.Trim(word, "0123456789") == "" }

// parseDecimal leaves alone what would lose something as a number, such as the code 007 or an ID of 20 digits.
func parseDecimal(word string) (n float64, ok bool) {
	const mostExactDigits = 15
	digits := strings.TrimLeft(word, "+-")
	hasLeadingZero := len(digits) > 1 && digits[0] == '0' && isDigits(digits[1:2])
	isTooLong := isDigits(digits) && len(digits) > mostExactDigits
	// Go also reads "inf", "nan", "0x1p4" and "1_0".
	if hasLeadingZero || isTooLong || strings.Trim(word, "0123456789+-.eE") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(word, 64)
	return n, err == nil
}
