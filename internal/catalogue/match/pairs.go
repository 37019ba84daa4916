package match

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync"
)

// hotelsPerIndex bounds the memory of Pairs, which takes the changed hotels in rounds of so many.
const hotelsPerIndex = 400_000

// Pairs scores the pairs of which at least one hotel has changed, and yields those that [Group] has a use
// for: each once, with A less than B, in no order, and never two at a time. A nil changed means all.
//
// A kept link with a changed end is yielded whatever its score, so that Group can tell whether anything
// speaks against it.
func (c *Corpus) Pairs(ctx context.Context, changed func(i int32) bool, kept []Link, yield func(Pair) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := pairSearch{corpus: c, changed: make([]bool, c.size)}
	var hotels []int32
	for i := range c.size {
		if changed == nil || changed(i) {
			s.changed[i] = true
			hotels = append(hotels, i)
		}
	}
	for _, l := range kept {
		if s.changed[l.A] || s.changed[l.B] {
			s.kept = append(s.kept, linkOf(l.A, l.B).packed())
		}
	}
	slices.Sort(s.kept)
	s.kept = slices.Compact(s.kept)

	var yielding sync.Mutex
	inParallel := func(find func(first int32, b *batch) []Pair) {
		c.eachBatch(func(first int32, b *batch) {
			if ctx.Err() != nil {
				return
			}
			pairs := find(first, b)
			yielding.Lock()
			defer yielding.Unlock()
			for i := 0; i < len(pairs) && ctx.Err() == nil; i++ {
				if err := yield(pairs[i]); err != nil {
					stop(err)
				}
			}
		})
	}
	inParallel(s.scoreKept)
	for round := range slices.Chunk(hotels, cmp.Or(c.roundSize, hotelsPerIndex)) {
		if ctx.Err() == nil {
			s.index.fill(c, round)
			inParallel(s.scoreIndexed)
		}
	}
	return context.Cause(ctx)
}

// pairSearch is one call of Pairs.
type pairSearch struct {
	corpus  *Corpus
	changed []bool
	kept    []uint64 // packed and sorted
	index   keyIndex
}

func (l Link) packed() uint64 { return uint64(l.A)<<32 | uint64(l.B) }

// scoreKept scores the kept links that start in a batch.
func (s *pairSearch) scoreKept(first int32, _ *batch) (pairs []Pair) {
	from, _ := slices.BinarySearch(s.kept, Link{A: first}.packed())
	to, _ := slices.BinarySearch(s.kept, Link{A: first + batchSize}.packed())
	var one, other view
	for _, link := range s.kept[from:to] {
		p := Pair{A: int32(link >> 32), B: int32(link)}
		s.corpus.load(p.A, &one)
		s.corpus.load(p.B, &other)
		p.Score, p.Evidence = score(&one, &other)
		pairs = append(pairs, p)
	}
	return pairs
}

// scoreIndexed scores a batch's hotels against the indexed ones that share a key with them.
func (s *pairSearch) scoreIndexed(first int32, b *batch) (pairs []Pair) {
	var one, other view
	var keys []uint64
	var partners []int32
	for offset := range b.records {
		i := first + int32(offset)
		// Of two changed hotels, the later finds the earlier.
		if s.changed[i] && i <= s.index.firstHotel {
			continue
		}
		b.load(offset, &one)
		keys = one.usableKeys(keys)
		partners = s.index.appendHotels(partners[:0], keys)
		slices.Sort(partners)
		for _, j := range slices.Compact(partners) {
			if s.changed[i] && j >= i {
				break
			}
			s.corpus.load(j, &other)
			link := linkOf(i, j)
			p := Pair{A: link.A, B: link.B}
			p.Score, p.Evidence = score(&one, &other)
			if p.Score < floorScore {
				continue
			}
			if _, isKept := slices.BinarySearch(s.kept, link.packed()); !isKept {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// usableKeys returns the hotel's rare keys, in the buffer's memory.
func (v *view) usableKeys(buffer []uint64) []uint64 {
	keys := appendKeys(buffer[:0], v)
	rare := keys[:0]
	for i, key := range keys {
		if v.rareKeys&(1<<i) != 0 {
			rare = append(rare, key)
		}
	}
	return rare
}

// keyIndex finds hotels by their keys. It is a chained hash table in two slices, since a map of slices
// would take several times the memory.
type keyIndex struct {
	firstHotel int32
	heads      []int32 // 1 + an index into entries, or 0
	entries    []keyEntry
}

type keyEntry struct {
	key         uint32
	hotel, next int32
}

func (x *keyIndex) fill(c *Corpus, hotels []int32) {
	size := 0
	for _, i := range hotels {
		size += bits.OnesCount32(c.batches[i/batchSize].records[i%batchSize].rareKeys)
	}
	if x.heads == nil {
		x.heads = make([]int32, 1<<bits.Len(uint(size)))
	}
	clear(x.heads)
	x.firstHotel, x.entries = hotels[0], slices.Grow(x.entries[:0], size)
	var v view
	var keys []uint64
	for _, i := range hotels {
		c.load(i, &v)
		keys = v.usableKeys(keys)
		for _, key := range keys {
			head := x.head(key)
			x.entries = append(x.entries, keyEntry{uint32(key), i, *head})
			*head = int32(len(x.entries))
		}
	}
}

// head uses only the bits that an entry keeps, so that which keys count as equal does not depend on the
// size of the index.
func (x *keyIndex) head(key uint64) *int32 { return &x.heads[uint32(key)&uint32(len(x.heads)-1)] }

func (x *keyIndex) appendHotels(hotels []int32, keys []uint64) []int32 {
	for _, key := range keys {
		for at := *x.head(key); at != 0; at = x.entries[at-1].next {
			if x.entries[at-1].key == uint32(key) {
				hotels = append(hotels, x.entries[at-1].hotel)
			}
		}
	}
	return hotels
}
