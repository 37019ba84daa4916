package match

import "strings"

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
			if x.text == y.text && (!x.tellsSiblingsApart() || x.found+y.found == 0) {
				x.found, y.found = len(x.text), len(y.text)
			}
		}
	}
	a.findRuns(b)
	b.findRuns(a)
	for i := range a.words {
		x := &a.words[i]
		for j := 0; j < len(b.words) && x.found == 0; j++ {
			y := &b.words[j]
			switch {
			case y.found > 0 || min(len(x.text), len(y.text)) < 4 || x.tellsSiblingsApart() || y.tellsSiblingsApart():
			case soundAlike(x.text, y.text):
				x.found, y.found = len(x.text), len(y.text)
			case speltAlike(x.text, y.text):
				// It may be a slip, or another word, as Marta is to Maria.
				x.found, y.found = len(x.text)-1, len(y.text)-1
			}
		}
	}
	a.findInside(b)
	b.findInside(a)
}

func (w *word) isFound() bool { return w.found == len(w.text) }

func (w *word) isGeneric() bool { return w.kind == filler || w.kind == lodging || w.kind == street }

func (w *word) tellsSiblingsApart() bool { return w.kind == number || w.kind == marker }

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
				if run == w.text || len(other.words[last].text) > 2 && len(run) >= 7 && withinEdits(run, w.text, 1) {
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

// mentions reports whether the phrase has the word, alone or as the start of words in a row.
func (p *phrase) mentions(w *word) bool {
	for _, other := range p.words {
		if other.text == w.text || len(w.text) >= 4 && other.text[0] == w.text[0] && strings.HasPrefix(p.letters[other.start:], w.text) {
			return true
		}
	}
	return false
}
