package catalogue

import (
	"context"
	"encoding/binary"
	"runtime/debug"
	"slices"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/pg"
)

const (
	rowsPerWrite = 50_000
	// A corpus of largeCorpus hotels is most of the process's memory, which the garbage collector would let double.
	// It holds few pointers, so collecting more often costs little.
	largeCorpus, largeCorpusGCPercent = 100_000, 20
)

// scorer brings the stored pairs up to date.
type scorer struct {
	tx     pg.Tx
	corpus match.Corpus
	// numbers go by a hotel's index in the corpus, and indexes by its number. A hotel that is not stored has the index -1.
	numbers, indexes []int32
	// changed are the hotels whose signature is not the stored one.
	changed hotelSet
	touched hotelSet
}

// rescore returns the hotels to regroup: the edited ones, and the ends of each pair that came or went.
func rescore(ctx context.Context, tx pg.Tx, edited hotelSet) (hotelSet, error) {
	rules := rulesSignature()
	hasSameRules, err := tx.Found(ctx, `SELECT FROM {sync}.signatures WHERE rules = $1`, rules)
	if err != nil || hasSameRules && len(edited) == 0 {
		return nil, err
	}
	last, err := lastNumber(ctx, tx.Conn)
	if err != nil {
		return nil, err
	}
	if last >= largeCorpus {
		defer debug.FreeOSMemory()
		defer debug.SetGCPercent(debug.SetGCPercent(largeCorpusGCPercent))
	}
	s := scorer{tx: tx, touched: slices.Clone(edited)}
	if err := s.load(ctx, last); err != nil {
		return nil, err
	}
	outdated, err := s.sign(ctx, rules)
	if err != nil {
		return nil, err
	}
	if err := s.dropPairs(ctx, outdated); err != nil {
		return nil, err
	}
	if err := s.addPairs(ctx); err != nil {
		return nil, err
	}
	return s.touched, nil
}

// rulesSignature is that of an empty hotel, which changes only with the rules.
func rulesSignature() int64 {
	var corpus match.Corpus
	i := corpus.Add(match.Hotel{})
	corpus.Weigh()
	return int64(corpus.Signature(i))
}

func (s *scorer) load(ctx context.Context, last int32) error {
	s.numbers, s.indexes = make([]int32, 0, last), slices.Repeat([]int32{-1}, int(last)+1)
	var suppliers map[string]int
	if err := s.tx.QueryRow(ctx, `SELECT jsonb_object_agg(supplier, number) FROM {sync}.cursors`).Scan(&suppliers); err != nil {
		return err
	}
	err := eachHotel(ctx, s.tx.Conn, func(h hotel) {
		s.indexes[h.number] = s.corpus.Add(match.Hotel{
			Supplier: suppliers[h.Supplier], Name: h.name, Phone: h.phone, GiataID: h.giataID, Stars: h.stars.Float64,
			Address: h.address.street, City: h.address.city, PostalCode: h.address.postalCode, Country: h.address.country,
			Latitude: h.position.latitude.Float64, Longitude: h.position.longitude.Float64, HasPosition: h.position.latitude.Valid,
		})
		s.numbers = append(s.numbers, h.number)
	}, `stored`)
	s.corpus.Weigh()
	return err
}

// sign stores the signatures, and returns the hotels whose stored pairs are outdated. One that is not stored has the signature 0.
func (s *scorer) sign(ctx context.Context, rules int64) (outdated []int32, err error) {
	var signatures []byte
	if err := s.tx.QueryRow(ctx, `SELECT signatures FROM {sync}.signatures`).Scan(&signatures); err != nil {
		return nil, err
	}
	signatures = append(signatures, make([]byte, 8*len(s.indexes)-len(signatures))...)
	for number, index := range s.indexes {
		var fresh uint64
		if index >= 0 {
			fresh = s.corpus.Signature(index) | 1
		}
		old := binary.BigEndian.Uint64(signatures[8*number:])
		if old == fresh {
			continue
		}
		binary.BigEndian.PutUint64(signatures[8*number:], fresh)
		s.changed.add(int32(number))
		if old != 0 {
			outdated = append(outdated, int32(number))
		}
	}
	return outdated, s.tx.Exec(ctx, `UPDATE {sync}.signatures SET rules = $1, signatures = $2`, rules, signatures)
}

func (s *scorer) dropPairs(ctx context.Context, outdated []int32) error {
	var a, b int32
	for part := range slices.Chunk(outdated, rowsPerWrite) {
		for _, end := range []string{"number", "other_number"} {
			err := each(ctx, s.tx.Conn, `DELETE FROM {sync}.pairs WHERE `+end+` = ANY($1) RETURNING number, other_number`, []any{part}, []any{&a, &b}, func() {
				s.touched.add(a)
				s.touched.add(b)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scorer) addPairs(ctx context.Context) error {
	var kept []match.Link
	var a, b int32
	err := each(ctx, s.tx.Conn, `SELECT number, other_number FROM {sync}.links`, nil, []any{&a, &b}, func() {
		i, j := s.indexes[a], s.indexes[b]
		if i >= 0 && j >= 0 && (s.changed.has(a) || s.changed.has(b)) {
			kept = append(kept, match.Link{A: min(i, j), B: max(i, j)})
		}
	})
	if err != nil {
		return err
	}
	var rows [][]any
	err = s.corpus.Pairs(ctx, func(i int32) bool { return s.changed.has(s.numbers[i]) }, kept, func(p match.Pair) error {
		a, b := s.numbers[p.A], s.numbers[p.B]
		s.touched.add(a)
		s.touched.add(b)
		rows = append(rows, []any{min(a, b), max(a, b), p.Score, int32(p.Evidence)})
		if len(rows) < rowsPerWrite {
			return nil
		}
		full := rows
		rows = nil
		return pairsTable.add(ctx, s.tx, full)
	})
	if err != nil {
		return err
	}
	return pairsTable.add(ctx, s.tx, rows)
}
