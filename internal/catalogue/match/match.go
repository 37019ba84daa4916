// Package match says which hotels are the same. It reads no database and no clock.
//
// A [Corpus] learns how common words are, and scores the pairs of hotels that are worth a look. [Group]
// turns these pairs, people's decisions and the links of last time into groups. docs/matching.md explains
// the rules.
package match

// rulesVersion is part of every signature. Raise it when a change could alter a score, so that stored pairs
// are scored again.
const rulesVersion = 1

// The bands of a score.
const (
	// LinkScore and above is linked.
	LinkScore = 0.68
	// AskScore and above, if it is not linked, is left to a person.
	AskScore = 0.45
)

// Hotel is what one supplier says of a hotel. Any value may be missing.
type Hotel struct {
	Supplier                                                 int
	Name, Address, City, PostalCode, Country, Phone, GiataID string
	Stars, Latitude, Longitude                               float64
	HasPosition                                              bool
}

// Pair is two hotels, by their indexes, and how alike they are.
type Pair struct {
	A, B     int32
	Score    float32 // from 0 to 1; not a probability
	Evidence Evidence
}

// Link is a pair of hotels that [Group] linked without a person.
type Link struct{ A, B int32 }

// Decision is a person's word on two hotels.
type Decision struct {
	A, B int32
	Same bool
}

func linkOf(a, b int32) Link { return Link{min(a, b), max(a, b)} }
