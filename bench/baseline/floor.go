package baseline

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

func fetchFloor(ctx context.Context, supplier *Supplier, _ *pgxpool.Pool) error {
	return supplier.forEachID(ctx, 32, func(ctx context.Context, id string) error {
		return supplier.bothCalls(ctx, id, func([]byte) error { return nil })
	})
}

func copyFloor(ctx context.Context, supplier *Supplier, pool *pgxpool.Pool) (time.Duration, error) {
	return timeCopy(ctx, supplier, pool, func() error { return nil })
}

// timeCopy times only the load: one COPY for each empty table and the work beside them, all at once.
func timeCopy(ctx context.Context, from source, pool *pgxpool.Pool, beside func() error) (time.Duration, error) {
	streams, err := encodeCatalogue(ctx, from, pool)
	if err != nil {
		return 0, err
	}
	runtime.GC()

	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(beside)
	for i, t := range tables {
		group.Go(func() error {
			return pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
				sql := "COPY " + t.nameAndColumns() + " FROM STDIN (FORMAT binary)"
				_, err := conn.Conn().PgConn().CopyFrom(ctx, bytes.NewReader(streams[i]), sql)
				return err
			})
		})
	}
	err = group.Wait()
	return time.Since(start), err
}

// encodeCatalogue returns each table's rows in COPY's binary form, in the order of the ids.
func encodeCatalogue(ctx context.Context, from source, pool *pgxpool.Pool) (streams [][]byte, err error) {
	var mu sync.Mutex
	var hotels []*hotel
	err = from.forEachHotel(ctx, 32, func(_ context.Context, h *hotel) error {
		mu.Lock()
		defer mu.Unlock()
		hotels = append(hotels, h)
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(hotels, func(a, b *hotel) int { return strings.Compare(a.ID, b.ID) })

	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Release()
	for _, t := range tables {
		description, err := conn.Conn().PgConn().Prepare(ctx, "", "SELECT "+strings.Join(t.columns, ", ")+" FROM "+t.name, nil)
		if err != nil {
			return nil, err
		}
		stream, err := encodeRows(conn.Conn(), description.Fields, t.rows(hotels...))
		if err != nil {
			return nil, err
		}
		streams = append(streams, stream)
	}
	return streams, nil
}

func encodeRows(conn *pgx.Conn, fields []pgconn.FieldDescription, rows []row) ([]byte, error) {
	stream := []byte("PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00")
	scratch := make([]byte, 0, 4096)
	for _, row := range rows {
		stream = binary.BigEndian.AppendUint16(stream, uint16(len(row)))
		for i, value := range row {
			encoded, err := conn.TypeMap().Encode(fields[i].DataTypeOID, pgx.BinaryFormatCode, value, scratch)
			if err != nil {
				return nil, err
			}
			length := uint32(len(encoded))
			if encoded == nil {
				length = math.MaxUint32 // NULL
			}
			stream = append(binary.BigEndian.AppendUint32(stream, length), encoded...)
		}
	}
	return binary.BigEndian.AppendUint16(stream, math.MaxUint16), nil
}
