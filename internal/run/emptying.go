package run

import (
	"context"
	"fmt"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Up to this many hotels may be emptied, whatever share they are.
const freeEmptyings = 100

func (l limits) tooMany(part, whole, free int) bool {
	return part > free && float64(part) > float64(whole)*l.MaxRemovePercent/100
}

// guardEmptying pauses the run before a batch that would take too many hotels'
// whole lists away. A hotel counts until its list is back, also across a resume:
// each one would otherwise let another share of the lists go.
func (s *shift) guardEmptying(ctx context.Context, batch *store.Batch) error {
	var emptying, filled [hotel.TableCount][]string
	var concerned hotel.Tables
	for _, item := range batch.Items {
		for t := range (hotel.Details &^ item.Record.Unknown).Each() {
			switch empty := len(item.Record.Rows[t]) == 0; {
			case empty && item.Differs.Has(t):
				emptying[t] = append(emptying[t], item.Record.ID)
			case !empty && s.run.EmptyingStopped:
				filled[t] = append(filled[t], item.Record.ID)
			default:
				continue
			}
			concerned |= t.Set()
		}
	}
	if concerned == 0 {
		return nil
	}
	var halt error
	err := s.fenced(ctx, func(tx pg.Tx) error {
		var allowed bool
		var compared int
		err := tx.QueryRow(ctx, `
			SELECT allow_removals, (SELECT sum(settled - unreachable - gone - extra) FROM {sync}.tasks WHERE run_id = $1)
			FROM {sync}.runs WHERE id = $1 FOR NO KEY UPDATE`, s.run.ID).Scan(&allowed, &compared)
		if err != nil || allowed {
			return err
		}
		compared += int(s.comparing.Load())
		for t := range concerned.Each() {
			err := tx.Exec(ctx, `DELETE FROM {sync}.emptied WHERE run_id = $1 AND table_name = $2 AND hotel_id = ANY($3)`, s.run.ID, t.String(), filled[t])
			if err != nil {
				return err
			}
			if len(emptying[t]) == 0 {
				continue
			}
			var total int
			err = tx.QueryRow(ctx, `
				SELECT count(*) + cardinality($3::text[]) FROM {sync}.emptied WHERE run_id = $1 AND table_name = $2 AND hotel_id <> ALL($3)`,
				s.run.ID, t.String(), emptying[t]).Scan(&total)
			if err != nil {
				return err
			}
			if s.run.Limits.tooMany(total, compared, freeEmptyings) {
				halt = &haltError{reason: fmt.Sprintf(
					"the emptying guard stopped it: %d of the %d hotels compared so far would lose all their rows in %s. If the supplier means that, run the command again with --allow-removals; if not, run it again once the supplier is mended",
					total, compared, t)}
				return tx.Exec(ctx, `UPDATE {sync}.runs SET emptying_stopped = true WHERE id = $1`, s.run.ID)
			}
			err = tx.Exec(ctx, `INSERT INTO {sync}.emptied SELECT $1, $2, unnest($3::text[]) ON CONFLICT DO NOTHING`, s.run.ID, t.String(), emptying[t])
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return halt
}
