package simulator

import (
	"strings"
	"sync"
)

// The values of Options.Shape.
const (
	ShapeUsual = "usual" // about 6 KB of JSON and 47 rows a hotel
	ShapeHeavy = "heavy" // about 35 KB and 200 rows
	ShapeBare  = "bare"  // no lists, so one row, and every change is to the contact or the address
)

// shape holds the mean length of each list, and the texts that hotels choose from.
type shape struct {
	bare                                             bool
	descriptions, policies, rooms, images, amenities int
	descriptionTexts, policyTexts, roomTexts         []string
}

var shapes = map[string]func() *shape{
	ShapeBare: sync.OnceValue(func() *shape { return &shape{bare: true} }),
	ShapeUsual: sync.OnceValue(func() *shape {
		return &shape{
			descriptions: 2, policies: 3, rooms: 4, images: 16, amenities: 18,
			descriptionTexts: paragraphs(hotelPhrases, 8),
			policyTexts:      paragraphs(policyPhrases, 2),
			roomTexts:        paragraphs(roomPhrases, 2),
		}
	}),
	ShapeHeavy: sync.OnceValue(func() *shape {
		return &shape{
			descriptions: 6, policies: 8, rooms: 22, images: 90, amenities: 70,
			descriptionTexts: paragraphs(hotelPhrases, 18),
			policyTexts:      paragraphs(policyPhrases, 4),
			roomTexts:        paragraphs(roomPhrases, 6),
		}
	}),
}

// paragraphs composes texts of about so many sentences. No two are equal, so moving on to the next
// one is always a change.
func paragraphs(sentenceParts [][]string, sentences int) []string {
	const count = 1024
	d := newDice(0, sentences)
	texts := make([]string, 0, count)
	seen := make(map[string]bool, count)
	for len(texts) < count {
		var words []string
		for range d.around(sentences) {
			for _, choices := range sentenceParts {
				words = append(words, pick(&d, choices))
			}
		}
		if text := strings.Join(words, " "); !seen[text] {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}
