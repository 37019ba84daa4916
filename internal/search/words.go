package search

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// These keep a hotel's words within what a tsvector and its index can hold.
const (
	maxWordRunes = 40
	maxWords     = 500
)

// plainLetters are the letters that Unicode does not take apart into a letter and an accent.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "ʻ", "'", "ʼ", "'", "’", "'")

var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == 'ー' || r == '々' || unicode.In(r, unspacedScripts...))
}

// fold takes away case, accents and the width of letters.
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
	return plainLetters.Replace(norm.NFC.String(bare))
}

// split cuts folded text into words of letters and digits. In a script without
// spaces a word may begin anywhere, so there each letter and the next make one.
func split(folded string) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	for field := range strings.FieldsFuncSeq(folded, isSeparator) {
		for letters := []rune(field); len(letters) > 0; {
			unspaced := isUnspaced(letters[0])
			end := 1
			for end < len(letters) && isUnspaced(letters[end]) == unspaced {
				end++
			}
			if unspaced {
				for i := range end {
					words = append(words, string(letters[i:min(i+2, end)]))
				}
			} else {
				words = append(words, string(letters[:min(end, maxWordRunes)]))
			}
			letters = letters[end:]
		}
	}
	return words
}

// wordsOf returns those by which a hotel is found. "Mary's" is also found as "marys".
func wordsOf(name, city string) []string {
	folded := fold(city + " " + name)
	words := split(folded)
	if strings.Contains(folded, "'") {
		words = slices.Concat(words, split(strings.ReplaceAll(folded, "'", "")))
	}
	return words[:min(len(words), maxWords)]
}
