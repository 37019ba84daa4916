package store

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// IDsAfter returns up to limit hotels that have a row in the main table, removed or not, in the order of its index.
// After is empty to begin, and then the last that an earlier call gave.
func (s *Store) IDsAfter(ctx context.Context, after string, limit int) (ids []string, last string, err error) {
	r := s.live[s.model.Main.Index]
	idType := &r.Root().HotelID.Type
	id, condition, arguments := idType.IDText(r.id), r.id+" IS NOT NULL", []any{limit}
	if idType.IgnoresCase() {
		id = spelling(id)
	}
	if after != "" {
		condition, arguments = r.id+" > $2::text::"+r.idType, append(arguments, after)
	}
	// USING finds its operator as the condition does, so the two agree also for a type outside the search path.
	query := "SELECT " + id + " AS id, " + r.id + "::text AS position" + r.from("", condition) + " ORDER BY " + r.id + " USING < LIMIT $1"
	err = pg.Each(s.db.Query(ctx, query, arguments...), func(row struct{ ID, Position string }) error {
		ids, last = append(ids, row.ID), row.Position
		return nil
	})
	return ids, last, err
}

// ReadTable returns the hotels' rows in one table, by their ids.
func (s *Store) ReadTable(ctx context.Context, t *model.Table, ids []string) (map[string]model.Rows, error) {
	rows := make(map[string]model.Rows, len(ids))
	err := s.readRows(ctx, s.live[t.Index], ids, func(fields [][]byte, _ uint32) {
		id := string(fields[0])
		rows[id] = rows[id].Append(fields...)
	})
	return rows, err
}
