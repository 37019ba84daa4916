package tables

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// WriteLate writes in place, after the switch, the staged rows of the tables that are not
// swapped. It hands each batch to done, with its failures, and at the end drops the shadows.
func (s *Store) WriteLate(ctx context.Context, done func(*Batch) error) error {
	inPlace := *s
	inPlace.options.Mode = Atomic
	for _, removed := range []bool{false, true} {
		for after := ""; ; {
			batch, err := s.nextStaged(ctx, removed, after)
			if err != nil {
				return err
			}
			if len(batch.Items) == 0 {
				break
			}
			after = batch.Items[len(batch.Items)-1].Record.ID
			if err := inPlace.Compare(ctx, batch); err != nil {
				return err
			}
			if err := inPlace.Write(ctx, batch); err != nil {
				return err
			}
			if err := done(batch); err != nil {
				return err
			}
		}
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error { return DropShadow(ctx, tx.Conn) })
}

// nextStaged reads the next batch of staged hotels, in the order of their ids.
func (s *Store) nextStaged(ctx context.Context, removed bool, after string) (*Batch, error) {
	type entry struct {
		HotelID string
		Tables  int64
		Added   bool
	}
	entries, err := pg.Structs[entry](s.db.Query(ctx,
		`SELECT hotel_id, tables, added FROM {sync}.staged WHERE removed = $1 AND hotel_id > $2 AND tables <> 0 ORDER BY hotel_id LIMIT 1000`, removed, after))
	if err != nil {
		return nil, err
	}
	late := s.model.All() &^ s.swapped()
	records, byID := make([]*model.Record, len(entries)), map[string]*model.Record{}
	var staged model.Set
	for i, e := range entries {
		own := model.Set(e.Tables) & late
		records[i] = &model.Record{ID: e.HotelID, Rows: make([]model.Rows, len(s.model.Tables)), Unknown: s.model.All() &^ own, Exact: true}
		byID[e.HotelID], staged = records[i], staged|own
	}
	batch := NewBatch(records)
	for i, e := range entries {
		batch.Items[i].addedBySwitch = e.Added
	}
	if batch.removal = removed; removed {
		return batch, nil
	}
	for t := range s.model.Each(staged) {
		err := s.readRows(ctx, s.shadowOf(t), ids(batch.Items), func(fields [][]byte) {
			if record := byID[string(fields[0])]; !record.Unknown.Has(t) {
				record.Rows[t.Index] = record.Rows[t.Index].Append(fields...)
			}
		})
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			record.Rows[t.Index] = t.Sorted(record.Rows[t.Index])
		}
	}
	return batch, nil
}
