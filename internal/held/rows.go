package held

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/hotel"
	"hotelsync/internal/history"
	"hotelsync/internal/pg"
)

// Sizes returns the bytes that each of the hotels' kept rows take in memory, if it has any.
func Sizes(ctx context.Context, conn pg.Conn, ids []string) (sizes map[string]int, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce(json_object_agg(hotel_id, size), '{}')
		FROM (SELECT hotel_id, sum(size) AS size FROM {sync}.held WHERE hotel_id = ANY($1) GROUP BY hotel_id) AS sizes`, ids).Scan(&sizes)
	return sizes, err
}

// NextFree returns a page of the hotels whose rows the run's verdict has left free to be written.
func NextFree(ctx context.Context, conn pg.Conn, runID int64, after string, limit int) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, `
		SELECT DISTINCT hotel_id FROM (`+FreeOfRun+` AND record IS NOT NULL AND hotel_id > @after ORDER BY hotel_id LIMIT @limit) AS free ORDER BY hotel_id`,
		pgx.NamedArgs{"run": runID, "after": after, "limit": limit}))
}

// HeldAmong returns those of the hotels whose rows from the run a finding holds.
func HeldAmong(ctx context.Context, conn pg.Conn, runID int64, ids []string) ([]string, error) {
	return pg.Values[string](conn.Query(ctx, HeldByRun+` AND hotel_id = ANY(@ids)`, pgx.NamedArgs{"run": runID, "ids": ids}))
}

// Group is hotels that can be written together.
type Group struct {
	Language, Model, Layout string
	// Removes says that the hotels are to be removed, and have no records.
	Removes  bool
	HotelIDs []string
	Packed   [][]byte
}

// Read returns what is kept of the hotels, the first language first.
func Read(ctx context.Context, conn pg.Conn, ids []string) ([]Group, error) {
	return pg.Structs[Group](conn.Query(ctx, `
		SELECT language, model, layout, record IS NULL AS removes, array_agg(hotel_id) AS hotel_ids, array_agg(record) AS packed
		FROM {sync}.held WHERE hotel_id = ANY($1) GROUP BY 1, 2, 3, 4 ORDER BY 1`, ids))
}

// Records unpacks the group's, by their hotels' ids.
func (g Group) Records() (map[string]*hotel.Record, error) {
	records := map[string]*hotel.Record{}
	if g.Removes {
		return records, nil
	}
	for i, packed := range g.Packed {
		encoded, err := history.Decompress(packed)
		if err == nil {
			records[g.HotelIDs[i]], err = hotel.DecodeRecord(encoded)
		}
		if err != nil {
			return nil, fmt.Errorf("the held rows of hotel %s are damaged: %w", g.HotelIDs[i], err)
		}
	}
	return records, nil
}
