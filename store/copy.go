package store

import (
	"context"
	"fmt"
	"net"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

var (
	copyHeader  = []byte("PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00")
	copyTrailer = []byte{0xff, 0xff}
)

// copyNew adds the items' new rows. It leaves out a hotel whose parent is missing.
func (w *tableWrite) copyNew(ctx context.Context, tx pg.Tx) error {
	var owners map[string]model.Rows
	if !w.plain {
		var err error
		if owners, err = w.readOwners(ctx, tx); err != nil {
			return err
		}
	}
	stream := append(make(net.Buffers, 0, len(w.items)+2), copyHeader)
	for _, item := range w.items {
		rows := item.Changes[w.Index].New
		if !w.plain {
			rows = rows.WithFirst(owners[item.Record.ID])
		}
		stream = append(stream, rows)
	}
	stream = append(stream, copyTrailer)
	columns := w.ownerColumns()
	for _, c := range w.Columns {
		columns = append(columns, c.Name)
	}
	for i, name := range columns {
		columns[i] = pg.Ident(name)
	}
	tag, err := tx.Raw.Conn().PgConn().CopyFrom(ctx, &stream, tx.SQL(fmt.Sprintf("COPY %s (%s) FROM STDIN BINARY", w.name, list(columns))))
	w.counts.Written = int(tag.RowsAffected())
	return err
}

// ownerColumns say whose a row is: the one for the hotel or the parent, and those of the scope.
func (r *relation) ownerColumns() []string {
	names := []string{r.HotelID.Name}
	if r.plain {
		return names
	}
	for _, constant := range r.Scope {
		names = append(names, constant.Column)
	}
	return names
}

// readOwners returns, for each hotel, a row with the values of ownerColumns in those columns' own types.
func (w *tableWrite) readOwners(ctx context.Context, tx pg.Tx) (map[string]model.Rows, error) {
	types, err := pg.Values[string](tx.Query(ctx, `
		SELECT format_type(atttypid, -1) FROM unnest($2::text[]) WITH ORDINALITY AS wanted (name, nth)
		JOIN pg_attribute ON attrelid = $1::text::regclass AND attname = name ORDER BY nth`, tx.SQL(w.name), w.ownerColumns()))
	if err != nil {
		return nil, err
	}
	values := []string{"id"}
	for i, name := range types {
		value := "c0"
		if i > 0 {
			value = fmt.Sprintf("s%d", i-1)
		}
		values = append(values, value+"::"+name)
	}
	sql := w.given(nil) + " SELECT " + list(values) + " FROM n WHERE c0 IS NOT NULL"
	rows, err := tx.Raw.Query(ctx, tx.SQL(sql), pgx.QueryResultFormats{pgx.BinaryFormatCode}, ids(w.items))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	owners := make(map[string]model.Rows, len(w.items))
	for rows.Next() {
		fields := rows.RawValues()
		owners[string(fields[0])] = model.Rows(nil).Append(fields[1:]...)
	}
	return owners, rows.Err()
}
