package catalogue

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Decide stores and applies decisions on hotels that the catalogue knows: all, or none.
func (c *Catalogue) Decide(ctx context.Context, decisions []Decision) (Summary, error) {
	return c.decide(ctx, decisions, false)
}

// Import is Decide for a list that may name hotels which are yet to come. It waits for a match to end.
func (c *Catalogue) Import(ctx context.Context, decisions []Decision) (Summary, error) {
	return c.decide(ctx, decisions, true)
}

func (c *Catalogue) decide(ctx context.Context, decisions []Decision, takesUnknown bool) (summary Summary, err error) {
	if err := c.checkDecisions(decisions); err != nil {
		return Summary{}, err
	}
	lock := c.writing
	if takesUnknown {
		lock = c.matching // it adds to the copies
	}
	err = lock.hold(ctx, c.db, func(tx pg.Tx) error {
		summary, err = c.revise(ctx, tx, func(s *state) error {
			numbered, waiting, err := numberDecisions(ctx, tx, decisions, takesUnknown)
			if err != nil {
				return err
			}
			s.Waiting = waiting
			touched, err := storeDecisions(ctx, tx, numbered)
			if err != nil {
				return err
			}
			return s.regroup(ctx, tx, touched, occasion{isDecision: true})
		})
		return err
	})
	return summary, explainMissing(err)
}

func (c *Catalogue) checkDecisions(decisions []Decision) error {
	names := c.supplierNames()
	for _, d := range decisions {
		for _, ref := range []Ref{d.A, d.B} {
			if !slices.Contains(names, ref.Supplier) {
				return refuse(ErrInvalid, "there is no supplier %.80q; HOTELSYNC_SUPPLIERS has %s", ref.Supplier, strings.Join(names, ", "))
			}
			if err := model.CheckID(ref.HotelID); err != nil {
				return refuse(ErrInvalid, "%.80q names no hotel: %v", ref.String(), err)
			}
		}
		if d.A == d.B {
			return refuse(ErrInvalid, "%q is named twice; a decision is on two hotels", d.A.String())
		}
	}
	return nil
}

// numberDecisions returns each decision once, by its hotels' numbers, and counts those on a hotel that is not stored.
func numberDecisions(ctx context.Context, tx pg.Tx, decisions []Decision, takesUnknown bool) (numbered []match.Decision, waiting int, err error) {
	for part := range slices.Chunk(decisions, hotelsPerPage) {
		var refs []Ref
		for _, d := range part {
			refs = append(refs, d.A, d.B)
		}
		hotels, err := requireHotels(ctx, tx, refs, takesUnknown)
		if err != nil {
			return nil, 0, err
		}
		for _, d := range part {
			a, b := hotels[d.A], hotels[d.B]
			numbered = append(numbered, match.Decision{A: min(a.number, b.number), B: max(a.number, b.number), Same: d.Same})
			waiting += count(!a.stored || !b.stored)
		}
	}
	sorted := slices.Clone(numbered)
	slices.SortFunc(sorted, func(d, e match.Decision) int { return cmp.Or(cmp.Compare(d.A, e.A), cmp.Compare(d.B, e.B)) })
	sorted = slices.Compact(sorted)
	for i := 1; i < len(sorted); i++ {
		if sorted[i].A == sorted[i-1].A && sorted[i].B == sorted[i-1].B {
			d := decisions[slices.Index(numbered, sorted[i])]
			return nil, 0, refuse(ErrContradiction, "the list makes %s and %s both different and the same, so nothing was stored; leave one of the two out", d.A, d.B)
		}
	}
	return sorted, waiting, nil
}

// requireHotels finds all the hotels. It refuses an unknown one, or gives it a number, as if it had been removed.
func requireHotels(ctx context.Context, tx pg.Tx, refs []Ref, takesUnknown bool) (map[Ref]hotel, error) {
	hotels, err := findHotels(ctx, tx.Conn, refs)
	if err != nil {
		return nil, err
	}
	last, err := lastNumber(ctx, tx.Conn)
	if err != nil {
		return nil, err
	}
	var rows [][]any
	for _, ref := range refs {
		if _, isKnown := hotels[ref]; isKnown {
			continue
		}
		if !takesUnknown {
			return nil, notInCatalogue(ref)
		}
		last++
		h := hotel{Ref: ref, number: last}
		hotels[ref], rows = h, append(rows, h.copyRow())
	}
	return hotels, copiesTable.add(ctx, tx, rows)
}

// storeDecisions returns a hotel of each decision that is news.
func storeDecisions(ctx context.Context, tx pg.Tx, decisions []match.Decision) (touched hotelSet, err error) {
	for part := range slices.Chunk(decisions, rowsPerWrite) {
		numbers, others, same := make([]int32, len(part)), make([]int32, len(part)), make([]bool, len(part))
		for i, d := range part {
			numbers[i], others[i], same[i] = d.A, d.B, d.Same
		}
		var number int32
		err := each(ctx, tx.Conn, `
			INSERT INTO {sync}.decisions AS old SELECT * FROM unnest($1::int4[], $2::int4[], $3::bool[])
			ON CONFLICT (number, other_number) DO UPDATE SET same = excluded.same, decided_at = now() WHERE old.same <> excluded.same
			RETURNING number`, []any{numbers, others, same}, []any{&number}, func() { touched.add(number) })
		if err != nil {
			return nil, err
		}
	}
	return touched, nil
}

// TakeBack forgets the decision on two hotels.
func (c *Catalogue) TakeBack(ctx context.Context, a, b Ref) (summary Summary, err error) {
	err = c.writing.hold(ctx, c.db, func(tx pg.Tx) error {
		summary, err = c.revise(ctx, tx, func(s *state) error {
			hotels, err := findHotels(ctx, tx.Conn, []Ref{a, b})
			if err != nil {
				return err
			}
			one, other := hotels[a].number, hotels[b].number
			existed, err := tx.Found(ctx, `DELETE FROM {sync}.decisions WHERE number = $1 AND other_number = $2`, min(one, other), max(one, other))
			if err != nil {
				return err
			}
			if !existed {
				return refuse(ErrNotFound, "there is no decision on %q and %q; hotelsync show lists a hotel's decisions", a.String(), b.String())
			}
			var touched hotelSet
			touched.add(one)
			touched.add(other)
			return s.regroup(ctx, tx, touched, occasion{isDecision: true})
		})
		return err
	})
	return summary, explainMissing(err)
}
