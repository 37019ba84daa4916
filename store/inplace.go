package store

import (
	"context"
	"slices"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// inPlaceWriter writes, in the transaction that switches, what was staged for the tables that are not swapped.
type inPlaceWriter struct {
	store   *Store
	tx      pg.Tx
	swapped model.Set
	refused []*Item
}

// stagedHotel is a hotel's part in the switch, in one language.
type stagedHotel struct {
	HotelID        string
	Tables         model.Set
	Added, Removed bool
	Record         []byte
}

func (s *Store) newInPlaceWriter(tx pg.Tx, swapped model.Set) *inPlaceWriter {
	inner := *s
	inner.options.Mode, inner.outer, inner.db.Conn, inner.live = Atomic, &tx, tx.Conn, slices.Clone(s.live)
	return &inPlaceWriter{store: &inner, tx: tx, swapped: swapped}
}

// writeAll hands the ids of the hotels that the switch brings in step to done. Filled are the tables whose shadows are complete.
func (w *inPlaceWriter) writeAll(ctx context.Context, filled model.Set, done func(pg.Tx, []string) error) error {
	err := w.eachPage(ctx, "", func(page []stagedHotel) error {
		if err := w.write(ctx, page); err != nil {
			return err
		}
		var ids []string
		for _, h := range page {
			ids = append(ids, h.HotelID)
		}
		return done(w.tx, ids)
	})
	if err != nil {
		return err
	}
	// A further language finds its rows among those that are about to be live.
	for t := range w.store.model.Each(filled) {
		w.store.live[t.Index] = shadowOf(t)
	}
	languages, err := pg.Values[string](w.tx.Query(ctx, `SELECT DISTINCT language FROM {sync}.staged_records WHERE language <> '' ORDER BY 1`))
	for _, language := range languages {
		if err := w.eachPage(ctx, language, func(page []stagedHotel) error { return w.write(ctx, page) }); err != nil {
			return err
		}
	}
	return err
}

func (w *inPlaceWriter) eachPage(ctx context.Context, language string, use func([]stagedHotel) error) error {
	for after := ""; ; {
		page, err := pg.Structs[stagedHotel](w.tx.Query(ctx, `
			SELECT hotel_id, tables, added, removed, record FROM (
				SELECT *, sum(coalesce(octet_length(record), 0)) OVER (ORDER BY hotel_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
				FROM (
					SELECT s.*, record FROM {sync}.staged s LEFT JOIN {sync}.staged_records r ON r.hotel_id = s.hotel_id AND language = $1
					WHERE s.hotel_id > $2 AND CASE $1 WHEN '' THEN tables <> 0 ELSE record IS NOT NULL END ORDER BY s.hotel_id LIMIT 1000) AS next
			) AS sized WHERE coalesce(bytes_before, 0) < $3 ORDER BY hotel_id`, language, after, MaxStoredBytes))
		if err != nil || len(page) == 0 {
			return err
		}
		if err := use(page); err != nil {
			return err
		}
		after = page[len(page)-1].HotelID
	}
}

func (w *inPlaceWriter) write(ctx context.Context, page []stagedHotel) error {
	page = slices.DeleteFunc(slices.Clone(page), func(h stagedHotel) bool { return h.Record == nil && !h.Removed })
	return InParts(page, func(h stagedHotel) string { return h.HotelID }, func(part []stagedHotel) error {
		batch, err := w.batchOf(part)
		if err != nil {
			return err
		}
		if err := w.store.Compare(ctx, batch); err != nil {
			return err
		}
		for _, item := range batch.Items {
			item.Differs &^= w.swapped
			item.Record.Unknown = 0 // whether the hotel is whole was decided as it was staged
		}
		batch.hasStaged = false
		if err := w.store.Write(ctx, batch); err != nil {
			return err
		}
		for _, item := range filter(batch.Items, func(item *Item) bool { return len(item.Failures) > 0 }) {
			w.refused = append(w.refused, &Item{Record: &hotel.Record{ID: item.Record.ID}, Diff: Diff{Failures: item.Failures}})
		}
		return nil
	})
}

func (w *inPlaceWriter) batchOf(hotels []stagedHotel) (*Batch, error) {
	m := w.store.model
	// A deferred constraint must refuse its own hotel, and not the whole switch.
	batch := &Batch{Committing: func(ctx context.Context, tx pg.Tx, _ []*Item) error {
		return tx.Exec(ctx, `SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED`)
	}}
	for _, h := range hotels {
		item := NewRemoval(m, []string{h.HotelID}).Items[0]
		if !h.Removed {
			record, err := hotel.DecodeRecord(h.Record)
			if err != nil {
				return nil, err
			}
			item = &Item{Record: record, addedBySwitch: h.Added}
		}
		if item.Record.FurtherLanguage == "" {
			item.Record.Omitted = m.All() &^ (h.Tables & w.store.withSources(h.Tables&^w.swapped))
		}
		batch.Items = append(batch.Items, item)
	}
	return batch, nil
}
