package guard

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"hotelsync/internal/model/coltype"
)

// words ignores case, accents and punctuation.
func words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// kept counts those of the old parts that are among the new.
func kept[T comparable](old, fresh []T) (count int) {
	among := make(map[T]bool, len(fresh))
	for _, part := range fresh {
		among[part] = true
	}
	for _, part := range old {
		if among[part] {
			count++
		}
	}
	return count
}

// isSameName lets a name gain words, or lose up to half. It lets none be exchanged, as one word is all that tells many hotels apart.
func isSameName(old, fresh string) bool {
	before, after := words(old), words(fresh)
	return kept(before, after) == len(before) || kept(after, before) == len(after) && 2*len(after) >= len(before)
}

// isSameProse goes by pairs of words, since any two descriptions share many single ones.
func isSameProse(old, fresh []string) bool {
	if onlyLosesRows := kept(fresh, old) == len(fresh); onlyLosesRows {
		return true
	}
	before := wordPairs(old)
	return 3*kept(before, wordPairs(fresh)) >= len(before)
}

func wordPairs(texts []string) (pairs [][2]string) {
	for _, text := range texts {
		last := ""
		for _, word := range words(text) {
			pairs, last = append(pairs, [2]string{last, word}), word
		}
	}
	return pairs
}

// mayReplace is false where the new value only respells or extends the old one.
func mayReplace(t *coltype.Type, old, fresh string) bool {
	switch {
	case t.Kind == coltype.Boolean:
		return false
	case isNumber(t):
		return old == "" || number(fresh) != number(old)
	}
	before, after := words(old), words(fresh)
	return old == "" || kept(before, after) < len(before)
}

func isNumber(t *coltype.Type) bool {
	switch t.Kind {
	case coltype.Smallint, coltype.Integer, coltype.Bigint, coltype.Real, coltype.Double, coltype.Numeric:
		return true
	}
	return false
}

func isNudge(t *coltype.Type, old, fresh string) bool {
	const nudge = 0.05
	return isNumber(t) && math.Abs(number(fresh)-number(old)) <= nudge*math.Abs(number(old))
}

// addedWords is empty unless the new text has all the words of the old. They come sorted, so that their
// place does not count, and without those that hold a digit, such as the time in an error message.
func addedWords(old, fresh string) string {
	spare := map[string]int{}
	for _, word := range words(fresh) {
		spare[word]++
	}
	for _, word := range words(old) {
		if spare[word] == 0 {
			return ""
		}
		spare[word]--
	}
	maps.DeleteFunc(spare, func(word string, count int) bool { return count == 0 || strings.ContainsFunc(word, unicode.IsNumber) })
	return strings.Join(slices.Sorted(maps.Keys(spare)), " ")
}

// number gives NaN for no value.
func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

const farKilometres = 5

type position struct{ latitude, longitude string }

func (p position) String() string { return p.latitude + ", " + p.longitude }

// isFarFrom also goes by one coordinate alone: swapping the two can put the other out of range.
func (p position) isFarFrom(other position) bool {
	const kilometresPerDegree = 111.2
	north := number(other.latitude) - number(p.latitude)
	east := math.Remainder(number(other.longitude)-number(p.longitude), 360)
	if latitude := number(p.latitude); !math.IsNaN(latitude) {
		east *= math.Cos(latitude * math.Pi / 180)
	}
	known := slices.DeleteFunc([]float64{north, east}, math.IsNaN)
	known = append(known, 0, 0)
	return math.Hypot(known[0], known[1])*kilometresPerDegree > farKilometres
}
