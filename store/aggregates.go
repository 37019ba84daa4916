package store

import (
	"context"
	"errors"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// WriteAggregates writes the staged summaries and ratings in place, after the
// switch. It hands each batch to done, with its failures, and at the end drops
// the remaining shadow tables. The batches are not compared, so Item.Was is empty.
func (s *Store) WriteAggregates(ctx context.Context, done func(*Batch) error) error {
	inPlace := *s
	inPlace.options.Mode = Atomic
	for _, removed := range []bool{false, true} {
		for after := ""; ; {
			batch, err := s.stagedAggregates(ctx, removed, after)
			if err != nil {
				return err
			}
			if len(batch.Items) == 0 {
				break
			}
			after = batch.Items[len(batch.Items)-1].Record.ID
			differing := filter(batch.Items, func(item *Item) bool { return item.Differs != 0 })
			if err := errors.Join(inPlace.writeIsolatingFailures(ctx, batch, hotel.Aggregates, differing), batch.Locked()); err != nil {
				return err
			}
			if err := done(batch); err != nil {
				return err
			}
		}
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error { return DropShadow(ctx, tx.Raw, tx.Schema) })
}

// stagedAggregates reads the next batch of staged summaries and ratings, in the order of their ids.
func (s *Store) stagedAggregates(ctx context.Context, removed bool, after string) (*Batch, error) {
	type entry struct {
		HotelID string
		Tables  int32
	}
	entries, err := pg.Structs[entry](s.db.Query(ctx,
		`SELECT hotel_id, tables FROM {sync}.staged WHERE removed = $1 AND hotel_id > $2 AND tables <> 0 ORDER BY hotel_id LIMIT 1000`, removed, after))
	if err != nil {
		return nil, err
	}
	wanted := make([]string, len(entries))
	for i, e := range entries {
		wanted[i] = e.HotelID
	}
	records, err := s.read(ctx, shadow, hotel.Aggregates, wanted)
	if err != nil {
		return nil, err
	}
	batch := NewBatch(records)
	// With hasStaged, each commit unstages the rows that it writes, so none is written twice after a crash.
	batch.removal, batch.hasStaged = removed, true
	for i, e := range entries {
		batch.Items[i].Differs = hotel.Tables(e.Tables) & hotel.Aggregates
	}
	return batch, nil
}
