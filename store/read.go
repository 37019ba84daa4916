package store

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// readRows streams the hotels' rows in binary form. The fields are valid only during the call.
func (s *Store) readRows(ctx context.Context, r *relation, ids []string, use func(fields [][]byte, version uint32)) error {
	if len(ids) == 0 {
		return nil
	}
	if s.outer != nil {
		return s.transact(ctx, func(tx pg.Tx) error { return r.read(ctx, tx.Raw.Conn(), tx.Conn, ids, use) })
	}
	return s.db.Pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error { return r.read(ctx, conn.Conn(), s.db.Conn, ids, use) })
}

func (r *relation) read(ctx context.Context, conn *pgx.Conn, schema pg.Conn, ids []string, use func(fields [][]byte, version uint32)) error {
	// The two statements share an implicit transaction, so the settings last for the query and no longer.
	inBinary := []int16{pgtype.BinaryFormatCode}
	var request pgconn.Batch
	request.ExecParams(forceIndexScans, nil, nil, nil, nil)
	request.ExecParams(schema.SQL(r.selectSQL()), [][]byte{r.idArray(ids)}, nil, inBinary, inBinary)
	results := conn.PgConn().ExecBatch(ctx, &request)
	for statement := 0; results.NextResult(); statement++ {
		rows := results.ResultReader()
		for rows.NextRow() {
			switch fields := rows.Values(); {
			case statement == 0:
			case r.readsVersions():
				use(fields[:len(fields)-1], binary.BigEndian.Uint32(fields[len(fields)-1]))
			default:
				use(fields, 0)
			}
		}
		_, _ = rows.Close() // results.Close returns the same error
	}
	return results.Close()
}

// idArray is a text[] in binary form, which pgx would make with an allocation for each id.
// It leaves out the ids that a column of another type cannot hold: they have no rows there.
func (r *relation) idArray(ids []string) (array []byte) {
	if r.idType != "text" {
		ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !r.Holds(id) })
	}
	const dimensions, hasNull, lowerBound = 1, 0, 1
	for _, word := range []uint32{dimensions, hasNull, pgtype.TextOID, uint32(len(ids)), lowerBound} {
		array = binary.BigEndian.AppendUint32(array, word)
	}
	for _, id := range ids {
		array = append(binary.BigEndian.AppendUint32(array, uint32(len(id))), id...)
	}
	return array
}

// Read returns a hotel's stored rows, in key order and by the tables' Index.
func (s *Store) Read(ctx context.Context, id string) ([]model.Rows, error) {
	stored := make([]model.Rows, len(s.live))
	for i, r := range s.live {
		if err := s.readRows(ctx, r, []string{id}, func(fields [][]byte, _ uint32) { stored[i] = stored[i].Append(fields...) }); err != nil {
			return nil, err
		}
		stored[i] = r.Sorted(stored[i])
	}
	return stored, nil
}
