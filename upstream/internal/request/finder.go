package request

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode/utf16"
)

// sampleSize is the length of the pieces by which a finder rules most of a text out.
const sampleSize = 4

// finder finds texts in either case, whichever of their characters are escaped. It never changes once it is made.
type finder struct {
	needles  [256][][]rune // folded, by the low byte of their first character
	shortest int           // in bytes
	samples  [1 << 16]bool // by sampleHash, for every piece of a needle
}

// span is where something stands in a text.
type span struct{ start, end int }

// newFinder returns nil, which finds nothing, for no texts.
func newFinder(texts []string) *finder {
	if len(texts) == 0 {
		return nil
	}
	f := &finder{shortest: math.MaxInt}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		f.add(text)
	}
	return f
}

func (f *finder) add(text string) {
	f.shortest = min(f.shortest, len(text))
	for i := 0; i+sampleSize <= len(text); i++ {
		for _, swap := range [][2]string{{"", ""}, {"+", " "}, {" ", "+"}} {
			f.samples[sampleHash([]byte(strings.ReplaceAll(text[i:i+sampleSize], swap[0], swap[1])))] = true
		}
	}
	// Beyond ASCII, a URL escapes bytes and JSON escapes UTF-16 units.
	var inBytes, inUnits []rune
	for _, c := range []byte(text) {
		inBytes = append(inBytes, fold(rune(c)))
	}
	for _, c := range utf16.Encode([]rune(text)) {
		inUnits = append(inUnits, fold(rune(c)))
	}
	f.needles[byte(inBytes[0])] = append(f.needles[byte(inBytes[0])], inBytes)
	if !slices.Equal(inBytes, inUnits) {
		f.needles[byte(inUnits[0])] = append(f.needles[byte(inUnits[0])], inUnits)
	}
}

// fold ignores case, and that forms swap + and space.
func fold(c rune) rune {
	switch {
	case 'A' <= c && c <= 'Z':
		return c + 'a' - 'A'
	case c == '+':
		return ' '
	}
	return c
}

// sampleHash ignores case.
func sampleHash(text []byte) uint16 {
	const caseBits, goldenRatio = 0x20202020, 0x9e3779b1
	return uint16((binary.LittleEndian.Uint32(text) | caseBits) * goldenRatio >> 16)
}

// find returns the places of all needles, in no order. They may overlap.
func (f *finder) find(text []byte) []span {
	switch {
	case f == nil:
		return nil
	case f.shortest < sampleSize:
		return f.appendMatches(nil, text, 0, len(text))
	}
	var found []span
	tried := 0
	// A needle without escapes covers one of the samples.
	for at := 0; at+sampleSize <= len(text); at += f.shortest - sampleSize + 1 {
		if f.samples[sampleHash(text[at:])] {
			found = f.appendMatches(found, text, f.earliestStart(text, tried, at), at+1)
			tried = at + 1
		}
	}
	// Any other is plain up to its first escape.
	for _, lead := range []byte(escapeLeads) {
		for from := 0; ; {
			distance := bytes.IndexByte(text[from:], lead)
			if distance < 0 {
				break
			}
			at := from + distance
			found = f.appendMatches(found, text, f.earliestStart(text, from, at), at+1)
			from = at + 1
		}
	}
	return found
}

// earliestStart returns how far back, though not before first, a needle can begin if it is plain up to end.
func (f *finder) earliestStart(text []byte, first, end int) int {
	for end-sampleSize >= first && f.samples[sampleHash(text[end-sampleSize:])] {
		end--
	}
	return max(first, end-sampleSize+1)
}

// appendMatches tries every start from first up to limit.
func (f *finder) appendMatches(found []span, text []byte, first, limit int) []span {
	for start := first; start < limit; start++ {
		c, after, ok := rune(text[start]), text[start+1:], true
		for layer := 0; ok && layer < maxEscapeLayers; layer++ {
			for _, needle := range f.needles[byte(fold(c))] {
				if rest, matches := cutNeedle(after, needle[1:]); matches && needle[0] == fold(c) {
					found = append(found, span{start, len(text) - len(rest)})
				}
			}
			c, after, ok = unescape(c, after)
		}
	}
	return found
}

// cutNeedle returns what follows the needle, if the text begins with it.
func cutNeedle(text []byte, needle []rune) (rest []byte, ok bool) {
	if len(needle) == 0 || len(text) == 0 {
		return text, len(needle) == 0
	}
	c, text := rune(text[0]), text[1:]
	for range maxEscapeLayers {
		if fold(c) == needle[0] {
			rest, ok = cutNeedle(text, needle[1:])
			if ok {
				return rest, true
			}
		}
		c, text, ok = unescape(c, text)
		if !ok {
			break
		}
	}
	return nil, false
}
