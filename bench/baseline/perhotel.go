package baseline

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// perHotel sends each hotel's prepared statements as one pgx batch: one round trip, one transaction.
func perHotel(ctx context.Context, supplier *Supplier, pool *pgxpool.Pool) error {
	var deletes, inserts []string
	for _, t := range tables {
		deletes = append(deletes, "DELETE FROM "+t.name+" WHERE hotel_id = $1")
		inserts = append(inserts, t.insertSQL(1))
	}
	return supplier.forEachHotel(ctx, 10, func(ctx context.Context, h *hotel) error {
		var batch pgx.Batch
		for i, t := range tables {
			batch.Queue(deletes[i], h.ID)
			for _, row := range t.rows(h) {
				batch.Queue(inserts[i], row...)
			}
		}
		return pool.SendBatch(ctx, &batch).Close()
	})
}
