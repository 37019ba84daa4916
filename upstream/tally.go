package upstream

import (
	"fmt"
	"hash/maphash"
	"slices"
)

// tally compares what pages held with the total that they state.
type tally struct {
	label       string // names the pages
	held, total int
	hasTotal    bool
}

// add counts a page. The highest total counts: some suppliers state only what is left, and
// a hotel that leaves meanwhile pushes another onto a page that has been read.
func (t *tally) add(held, stated int) {
	t.held, t.total = t.held+held, max(t.total, stated)
}

// without leaves out the hotels that came again, each of which may stand in the place of another.
func (t tally) without(seen *seenIDs) tally {
	t.held -= seen.repeats
	return t
}

// shortfall is a sentence with both numbers, or "" if the pages held their total.
func (t tally) shortfall(things string) string {
	if t.held >= t.total {
		return ""
	}
	return fmt.Sprintf("the pages of the %s held %d %s, but their total is %d", t.label, t.held, things, t.total)
}

// doubt says why the total cannot show that the pages were whole, or is "".
func (t tally) doubt() string {
	switch {
	case !t.hasTotal:
		return "the pages state no total"
	case t.held > t.total:
		return "the pages hold more hotels than their total"
	case t.held > maxSeenIDs:
		return "the pages hold too many hotels to be checked against their total"
	}
	return ""
}

// maxSeenIDs keeps a seenIDs under about 40 MB. Later ids are compared with these, but not with each other.
const maxSeenIDs = 1 << 22

var idSeed = maphash.MakeSeed()

// seenIDs counts the ids that come again within one walk over pages. The zero value is ready.
type seenIDs struct {
	hashes        [1 << 12][]uint64 // each sorted, and short enough to insert into
	size, repeats int
}

// add leaves out empty ids.
func (s *seenIDs) add(ids ...string) {
	for _, id := range ids {
		hash := maphash.String(idSeed, id)
		bucket := &s.hashes[hash%uint64(len(s.hashes))]
		switch at, seen := slices.BinarySearch(*bucket, hash); {
		case seen:
			s.repeats++
		case id != "" && s.size < maxSeenIDs:
			*bucket = slices.Insert(*bucket, at, hash)
			s.size++
		}
	}
}
