package upstream

import (
	"fmt"
	"hash/maphash"
	"slices"
)

// tally compares what pages held with the total that they state.
type tally struct {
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
func (t tally) shortfall(label, things string) string {
	if t.held >= t.total {
		return ""
	}
	return fmt.Sprintf("the pages of the %s held %d %s, but their total is %d", label, t.held, things, t.total)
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

func (s *seenIDs) add(id string) {
	if id == "" {
		return
	}
	hash := maphash.String(idSeed, id)
	bucket := &s.hashes[hash%uint64(len(s.hashes))]
	at, seen := slices.BinarySearch(*bucket, hash)
	if seen {
		s.repeats++
	} else if s.size < maxSeenIDs {
		*bucket = slices.Insert(*bucket, at, hash)
		s.size++
	}
}
