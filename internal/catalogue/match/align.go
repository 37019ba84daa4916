package match

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// align notes in each word of two phrases how much of it the other phrase has: as it is, split or joined,
// or spelt a little differently.
func align(a, b *phrase) {
	for _, p := range [...]*phrase{a, b} {
		for i := range p.words {
			p.words[i].found = 0
		}
	}
	for i := range a.words {
		for j := range b.words {
			x, y := &a.words[i], &b.words[j]
			// A word may be repeated idly, but 1-1-2 is not 1-2.
			if x.text == y.text && (x.kind != number && x.kind != marker || x.found+y.found == 0) {
				x.found, y.found = len(x.text), len(y.text)
			}
		}
	}
	a.findRuns(b)
	b.findRuns(a)
	for i := range a.words {
		x := &a.words[i]
		for j := 0; j < len(b.words) && !x.isFound(); j++ {
			y := &b.words[j]
			if !y.isFound() && speltAlike(x, y) {
				x.found, y.found = len(x.text), len(y.text)
			}
		}
	}
	a.findInside(b)
	b.findInside(a)
}

func (w *word) isFound() bool { return w.found == len(w.text) }

// findRuns finds the words that the other phrase has as several words in a row.
func (p *phrase) findRuns(other *phrase) {
	for i := range p.words {
		w := &p.words[i]
		if w.isFound() || w.kind == number {
			continue
		}
		for first, start := range other.words {
			if start.text[0] != w.text[0] || len(start.text) >= len(w.text) {
				continue
			}
			for last := first + 1; last < len(other.words); last++ {
				run := other.letters[start.start : other.words[last].start+len(other.words[last].text)]
				if len(run) > len(w.text)+1 {
					break
				}
				if run == w.text || len(other.words[last].text) > 2 && len(run) >= 8 && withinEdits(run, w.text, 1) {
					w.found = len(w.text)
					for j := first; j <= last; j++ {
						other.words[j].found = len(other.words[j].text)
					}
				}
			}
		}
	}
}

// findInside finds the words that are the start or the end of a longer one, as in a compound or a script
// without spaces.
func (p *phrase) findInside(other *phrase) {
	for i := range p.words {
		w := &p.words[i]
		if w.found > 0 || len(w.text) < 5 || w.kind != plain {
			continue
		}
		for j := range other.words {
			long := &other.words[j]
			if !long.isFound() && (strings.HasPrefix(long.text, w.text) || strings.HasSuffix(long.text, w.text)) {
				w.found = len(w.text)
				long.found = min(long.found+len(w.text), len(long.text))
				break
			}
		}
	}
}

func speltAlike(x, y *word) bool {
	shorter := min(len(x.text), len(y.text))
	switch {
	case x.kind == number || y.kind == number || x.kind == marker || y.kind == marker || shorter < 4:
		return false
	case shorter == 4:
		return len(x.text) != len(y.text) && x.text[0] == y.text[0] && withinEdits(x.text, y.text, 1)
	case shorter < 9:
		return withinEdits(x.text, y.text, 1)
	default:
		return withinEdits(x.text, y.text, 2)
	}
}

func withinEdits(a, b string, edits int) bool {
	// These checks spare most pairs of words the full comparison.
	if max(len(a)-len(b), len(b)-len(a)) > edits || a[0] != b[0] && a[len(a)-1] != b[len(b)-1] {
		return false
	}
	return levenshtein.ComputeDistance(a, b) <= edits
}

// mentions reports whether the phrase has the word, alone or as the start of words in a row.
func (p *phrase) mentions(w *word) bool {
	for _, other := range p.words {
		if other.text == w.text || len(w.text) >= 4 && other.text[0] == w.text[0] && strings.HasPrefix(p.letters[other.start:], w.text) {
			return true
		}
	}
	return false
}

// weight is how much a word tells.
func (w *word) weight() float32 {
	switch w.kind {
	case filler:
		return 0.03
	case lodging, street:
		return 0.12
	case marker, facility:
		return 0.4
	case number:
		return 0.7
	default:
		return [...]float32{1, 0.7, 0.5, 0.4, 0.33, 0.27, 0.2}[w.crowd]
	}
}

// overlap is the weight of a phrase's words that the other phrase has, and has not.
type overlap struct{ found, missing float32 }

func (o *overlap) add(w *word, weight float32) {
	found := weight * float32(w.found) / float32(len(w.text))
	o.found += found
	o.missing += weight - found
}

func (o overlap) share() float32 {
	if o.found == 0 {
		return 0
	}
	return o.found / (o.found + o.missing)
}
