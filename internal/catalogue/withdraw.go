package catalogue

import (
	"context"
	"slices"

	"hotelsync/internal/pg"
)

// Withdraw undoes an Import: it forgets those of the decisions that stand, all or none, and counts them.
// Where the opposite has been decided since, that stays.
func (c *Catalogue) Withdraw(ctx context.Context, decisions []Decision) (summary Summary, withdrawn int, err error) {
	err = c.writing.hold(ctx, c.db, func(tx pg.Tx) error {
		summary, err = c.revise(ctx, tx, func(s *state) error {
			var touched hotelSet
			withdrawn = 0
			for part := range slices.Chunk(decisions, hotelsPerPage) {
				err := deleteDecisions(ctx, tx, part, func(one, other int32) {
					touched.add(one)
					touched.add(other)
					withdrawn++
				})
				if err != nil {
					return err
				}
			}
			return s.regroup(ctx, tx, touched, occasion{isDecision: true})
		})
		return err
	})
	return summary, withdrawn, explainMissing(err)
}

func deleteDecisions(ctx context.Context, tx pg.Tx, decisions []Decision, deleted func(one, other int32)) error {
	var refs []Ref
	for _, d := range decisions {
		refs = append(refs, d.A, d.B)
	}
	hotels, err := findHotels(ctx, tx.Conn, refs)
	if err != nil {
		return err
	}
	numbers, others, same := make([]int32, len(decisions)), make([]int32, len(decisions)), make([]bool, len(decisions))
	for i, d := range decisions {
		a, b := hotels[d.A].number, hotels[d.B].number // 0 for an unknown hotel, which no decision has
		numbers[i], others[i], same[i] = min(a, b), max(a, b), d.Same
	}
	var one, other int32
	// IS TRUE has the list hashed, and leaves the planner no join to misjudge.
	return each(ctx, tx.Conn, `
		DELETE FROM {sync}.decisions
		WHERE number = ANY($1::int4[]) AND ((number, other_number, same) IN (SELECT * FROM unnest($1::int4[], $2::int4[], $3::bool[]))) IS TRUE
		RETURNING number, other_number`, []any{numbers, others, same}, []any{&one, &other}, func() { deleted(one, other) })
}
