package ledger

import (
	"context"
	"slices"

	"hotelsync/compensation"
	"hotelsync/hotel"
	"hotelsync/internal/guard"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Verdict is what became of a hotel.
type Verdict struct {
	Hotel
	Outcome Outcome
	// Dropped lists its values that became NULL and its rows that were skipped.
	Dropped  []hotel.Drop
	Failures []compensation.Failure
	// Columns are what the changes that were written, or that a verify run found, do to each column.
	Columns []ColumnEffect
	// PartlyWritten says that it failed, and yet some of its tables were written.
	PartlyWritten bool
	// InPart says that the hotel is written, or staged, without what a failed call would have fed.
	InPart bool
	// Sighting is set if the hotel was looked at for signs. Waits says that its rows wait for the verdict.
	Sighting *guard.Sighting
	Waits    bool
	// Finding is set if a verify run takes the hotel as an example.
	Finding *Finding
}

// Settle records the verdicts on hotels of one partition, which is done with its
// last. It skips hotels that are settled already, so each is counted once.
func Settle(ctx context.Context, tx pg.Tx, r Run, partition int, verdicts []Verdict) error {
	byChunk := map[int][]Verdict{}
	var numbers []int
	for _, v := range verdicts {
		if byChunk[v.Chunk] == nil {
			numbers = append(numbers, v.Chunk)
		}
		byChunk[v.Chunk] = append(byChunk[v.Chunk], v)
	}
	chunks, err := pg.Structs[chunk](tx.Query(ctx, `
		SELECT number, outcomes, coalesce(reasons, '') AS reasons FROM {sync}.chunks WHERE run_id = $1 AND partition = $2 AND number = ANY($3) ORDER BY number FOR UPDATE`,
		r.ID, partition, numbers))
	if err != nil {
		return err
	}
	counts := tally{by: map[Outcome]int{}}
	var fresh []Verdict
	reasons := map[int]string{}
	for _, c := range chunks {
		reasons[c.Number] = c.Reasons
		outcomes := []Outcome(c.Outcomes)
		for _, v := range byChunk[c.Number] {
			if outcomes[v.Index] == Unsettled {
				outcomes[v.Index] = v.Outcome
				counts.by[v.Outcome]++
				counts.dropped += len(v.Dropped)
				if v.PartlyWritten {
					counts.partlyWritten++
				}
				fresh = append(fresh, v)
			}
		}
		err := tx.Exec(ctx, `UPDATE {sync}.chunks SET outcomes = $4 WHERE run_id = $1 AND partition = $2 AND number = $3`,
			r.ID, partition, c.Number, string(outcomes))
		if err != nil {
			return err
		}
	}
	counts.settled = len(fresh)
	if err := saveFindings(ctx, tx, r.ID, fresh); err != nil {
		return err
	}
	if err := countColumns(ctx, tx, r, partition, fresh); err != nil {
		return err
	}
	if err := countDropped(ctx, tx, r, partition, fresh); err != nil {
		return err
	}
	if err := Compensate(ctx, tx, r, fresh); err != nil {
		return err
	}
	if err := tallySigns(ctx, tx, r, partition, fresh, reasons); err != nil {
		return err
	}
	return counts.addTo(ctx, tx, r.ID, partition)
}

// Compensate opens entries for what failed, and resolves those of hotels that are now in step.
func Compensate(ctx context.Context, tx pg.Tx, r Run, verdicts []Verdict) error {
	if !r.Writes {
		return nil
	}
	var inStep, fetched, failed, called []string
	var failures []compensation.Failure
	for _, v := range verdicts {
		switch {
		case len(v.Failures) > 0:
			failures = append(failures, v.Failures...)
			if !v.InPart {
				failed = append(failed, v.ID)
			}
			if v.Outcome != Unreachable && !r.UsesKeptRows() {
				fetched = append(fetched, v.ID)
			}
		case v.Waits, v.Outcome == Gone, v.Outcome == Extra, v.Outcome == Written && r.Swaps():
			// These hotels are in step only once the finish has written or removed them.
		case r.UsesKeptRows() && v.Outcome == Written:
			called = append(called, v.ID)
		case r.UsesKeptRows(), v.Outcome == Newer:
			// These say nothing of the supplier's latest.
		default:
			inStep = append(inStep, v.ID)
		}
	}
	if err := store.Withdraw(ctx, tx.Conn, failed); err != nil {
		return err
	}
	table := Failures(tx.Conn)
	if err := table.Resolve(ctx, inStep); err != nil {
		return err
	}
	if err := table.Resolve(ctx, fetched, compensation.Fetch, compensation.Partition); err != nil {
		return err
	}
	if err := table.Resolve(ctx, called, compensation.AfterWrite); err != nil {
		return err
	}
	return table.Record(ctx, r.ID, failures)
}

// CompensateLate is Compensate for hotels that are written after they were settled.
// Writing a hotel that the run could fetch only in part does not make up for the call that failed.
func CompensateLate(ctx context.Context, tx pg.Tx, r Run, verdicts []Verdict) error {
	ids := make([]string, len(verdicts))
	for i, v := range verdicts {
		ids[i] = v.ID
	}
	inPart, err := pg.Values[string](tx.Query(ctx, `
		SELECT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL AND hotel_id = ANY($1) AND run_id = $2 AND stage = $3`,
		ids, r.ID, compensation.Fetch))
	if err != nil {
		return err
	}
	var open []Verdict
	for _, v := range verdicts {
		if slices.Contains(inPart, v.ID) {
			if len(v.Failures) == 0 {
				continue
			}
			v.Outcome = Unreachable
		}
		open = append(open, v)
	}
	return Compensate(ctx, tx, r, open)
}
