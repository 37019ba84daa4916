package match

import (
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"github.com/mozillazg/go-unidecode"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Text past these limits is ignored, which bounds the work for a pair.
const (
	maxWords     = 20
	maxWordBytes = 60
	maxTextBytes = 600
)

// The letters of "B&B" would read as those of a block.
var bedAndBreakfast = strings.NewReplacer("b&b", " bnb ", "b & b", " bnb ")

// toASCII transliterates text and puts it in lower case.
func toASCII(text string) string {
	text = text[:min(len(text), maxTextBytes)]
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = unidecode.Unidecode(norm.NFKC.String(text))
	}
	return strings.ToLower(text)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }

// appendWords splits text into runs of letters and runs of digits, each in its usual spelling.
func appendWords(words []string, text string) []string {
	text = strings.ReplaceAll(toASCII(text), "'", "")
	if strings.Contains(text, "&") {
		text = bedAndBreakfast.Replace(text)
	}
	for end := 0; end < len(text) && len(words) < maxWords; {
		start := end
		end++
		switch c := text[start]; {
		case c == '&':
			words = append(words, "and")
		case c == '@':
			words = append(words, "at")
		case isDigit(c):
			for end < len(text) && isDigit(text[end]) {
				end++
			}
			if end == start+1 && strings.HasPrefix(text[end:], "*") {
				continue // stars
			}
			words = append(words, strings.TrimLeft(text[start:end-1], "0")+text[end-1:end])
			end += ordinalSuffixLength(text[end:])
		case isLetter(c):
			for end < len(text) && isLetter(text[end]) {
				end++
			}
			words = append(words, text[start:end])
		}
	}
	return words
}

func ordinalSuffixLength(text string) int {
	if len(text) < 2 || len(text) > 2 && isLetter(text[2]) {
		return 0
	}
	switch text[:2] {
	case "st", "nd", "rd", "th":
		return 2
	}
	return 0
}

// codeOf keeps the letters and digits of a code. It undoes what a spreadsheet does to one: a ".0" at the
// end, and lost zeros at the start.
func codeOf(text string) string {
	text = strings.TrimSuffix(strings.TrimSpace(toASCII(text)), ".0")
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if isDigit(byte(r)) || isLetter(byte(r)) {
			return r
		}
		return -1
	}, text), "0")
}

// hashOfCode is 0 for a placeholder, such as "0" or "n/a".
func hashOfCode(code string) uint64 {
	if !strings.ContainsAny(code, "123456789") {
		return 0
	}
	return xxhash.Sum64String(code)
}

func giataOf(text string) uint64 {
	if strings.HasPrefix(text, "-") {
		return 0
	}
	return hashOfCode(codeOf(text))
}

// postcodeOf returns hashes of a postcode and of its first three characters. It drops the four digits that
// an American postcode may have after its five.
func postcodeOf(text string) (whole uint32, area uint16) {
	if len(text) == 10 && text[5] == '-' {
		text = text[:5]
	}
	code := codeOf(text)
	return uint32(hashOfCode(code)), uint16(hashOfCode(code[:min(len(code), 3)]))
}

// phoneOf is the last seven digits of the first number in text, or 0. They are the same with and without
// the prefixes of country and area, so no numbering plan is needed.
func phoneOf(text string) uint32 {
	const lastSeven, allOnes, wholeNumber = 10_000_000, 1_111_111, 8
	var number, digits uint32
	for _, c := range []byte(strings.TrimSuffix(toASCII(text), ".0")) {
		if isDigit(c) {
			number = (number*10 + uint32(c-'0')) % lastSeven
			digits++
		} else if digits >= wholeNumber && (isLetter(c) || strings.IndexByte(",;/", c) >= 0) {
			break
		}
	}
	if digits < 7 || number%allOnes == 0 {
		return 0
	}
	return number
}

// countryOf reads an ISO code of two or three letters. Anything else is unknown, the zero value.
func countryOf(text string) language.Region {
	region, err := language.ParseRegion(strings.TrimSpace(text))
	if err != nil || !region.IsCountry() {
		return language.Region{}
	}
	return region.Canonicalize()
}
