package model

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
)

// Sorter puts a draft's rows in key order. It keeps its buffer from one table to the next.
type Sorter struct {
	places  []place
	repeats []place // the rows that AppendDistinct left out
}

// place is where a row stands among its rows. It is small and has no pointers, so it is cheap to move.
type place struct {
	head              uint64 // the key's first eight bytes, which settle most comparisons
	start, end        uint32
	keyStart, keySize uint32
}

// AppendDistinct appends the first row of each key, in key order, and counts them.
func (s *Sorter) AppendDistinct(out, rows Rows, keyColumns int) (_ Rows, count int) {
	s.places, s.repeats = s.places[:0], s.repeats[:0]
	for start := 0; start < len(rows); {
		key, rest := rows[start:].Cut(keyColumns)
		end := len(rows) - len(rest)
		keyStart := cap(rows) - cap(key) // key is a part of rows
		s.places, start = append(s.places, place{headOf(key), uint32(start), uint32(end), uint32(keyStart), uint32(len(key))}), end
	}
	compareWhole := func(a, b place) int {
		return compareKeys(Row{key: rows[a.keyStart:][:a.keySize]}, Row{key: rows[b.keyStart:][:b.keySize]})
	}
	slices.SortFunc(s.places, func(a, b place) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Or(compareWhole(a, b), cmp.Compare(a.start, b.start))
	})
	for i, p := range s.places {
		if i == 0 || p.head != s.places[i-1].head || compareWhole(s.places[i-1], p) != 0 {
			out, count = append(out, rows[p.start:p.end]...), count+1
		} else {
			s.repeats = append(s.repeats, p)
		}
	}
	return out, count
}

func headOf(key []byte) uint64 {
	var head [8]byte
	if len(key) > 0 {
		first, _ := cutField(key)
		copy(head[:], first)
	}
	return binary.BigEndian.Uint64(head[:])
}

// Repeats yields those of the rows that AppendDistinct has just left out.
func (s *Sorter) Repeats(rows Rows) iter.Seq[Rows] {
	return func(yield func(Rows) bool) {
		for _, p := range s.repeats {
			if !yield(rows[p.start:p.end]) {
				return
			}
		}
	}
}
