package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/history"
	"hotelsync/internal/pg"
	"hotelsync/internal/swap"
)

// The errors by which a caller of Switch decides what to do.
var (
	ErrReaders = swap.ErrReaders
	ErrAltered = swap.ErrAltered
)

// refusedError holds the staged hotels that cannot be switched in, each with its Failure.
type refusedError struct{ items []*Item }

func (*refusedError) Error() string { return "some hotels cannot be switched in" }

// Switching is what a switch needs of its run.
type Switching struct {
	// Patience bounds the wait for readers.
	Patience time.Duration
	// Refused gets hotels that a table will not take, and must Withdraw them.
	Refused func([]*Item) error
	// Done gets the hotels that the switch brings in step, a page at a time, in its transaction.
	Done func(tx pg.Tx, ids []string) error
}

// Switch makes all that was staged live, in one transaction. After an error it can be called again.
func (s *Store) Switch(ctx context.Context, switching Switching) error {
	for {
		// After a refusal it starts again, so that those hotels keep their old rows in every table.
		err := s.trySwitch(ctx, switching)
		refused, ok := errors.AsType[*refusedError](err)
		if !ok {
			return err
		}
		if err := switching.Refused(refused.items); err != nil {
			return err
		}
	}
}

func (s *Store) trySwitch(ctx context.Context, switching Switching) error {
	swapped, err := s.swapped(ctx, s.db.Conn)
	if err != nil {
		return err
	}
	filled := swapped
	if needed, err := s.db.Found(ctx, `SELECT FROM {sync}.staged WHERE tables & $1 <> 0 LIMIT 1`, int64(swapped)); err != nil {
		return err
	} else if !needed {
		filled = 0
	}
	tables := s.swapTables(filled)
	replaced, err := s.fillShadows(ctx, tables)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(switching.Patience)
	if filled != 0 {
		if err := swap.AwaitOldSnapshots(ctx, s.db.Conn, deadline); err != nil {
			return err
		}
	}
	makeLive := func(tx pg.Tx) error {
		if err := swap.Finish(ctx, tx, tables); err != nil {
			return err
		}
		for i, t := range tables {
			if err := s.log.RecordSwitch(ctx, tx, t.Table, history.RowCounts(replaced[i])); err != nil {
				return err
			}
		}
		inPlace := s.newInPlaceWriter(tx, swapped)
		if err := inPlace.writeAll(ctx, filled, switching.Done); err != nil {
			return err
		}
		if len(inPlace.refused) > 0 {
			return &refusedError{inPlace.refused}
		}
		if err := swap.Replace(ctx, tx, tables, deadline); err != nil {
			return err
		}
		return DropShadow(ctx, tx.Conn)
	}
	return swap.Retry(ctx, deadline, func() error { return s.fencedTx(ctx, makeLive) })
}

func (s *Store) fillShadows(ctx context.Context, tables []swap.Table) ([]swap.Replaced, error) {
	replaced := make([]swap.Replaced, len(tables))
	for i, t := range tables {
		stagedIDs := fmt.Sprintf(`SELECT hotel_id FROM {sync}.staged WHERE tables & %d <> 0`, t.Set())
		fill := func(rebuild bool) error {
			return s.fencedTx(ctx, func(tx pg.Tx) (err error) {
				if err := tx.Exec(ctx, `ANALYZE {sync}.staged`); err != nil {
					return err
				}
				replaced[i], err = swap.Fill(ctx, tx, t, stagedIDs, rebuild)
				return err
			})
		}
		err := fill(false)
		if pg.Rejected(err) {
			err = fill(true)
		}
		if clash, ok := errors.AsType[*swap.ClashError](err); ok {
			refused := &refusedError{}
			for _, id := range clash.HotelIDs {
				refused.items = append(refused.items, &Item{Record: &hotel.Record{ID: id}})
			}
			addFailures(refused.items, t.Table, clash, 1)
			return nil, refused
		}
		if err != nil {
			return nil, fmt.Errorf("complete the shadow of %s: %w", t, err)
		}
	}
	return replaced, nil
}
