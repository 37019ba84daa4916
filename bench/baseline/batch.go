package baseline

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

const queueSize = 2000

// source hands every hotel to so many goroutines.
type source interface {
	forEachHotel(ctx context.Context, goroutines int, do func(context.Context, *hotel) error) error
}

// batchDesign is fetchers, a queue, a batcher and writers that rewrite every row.
type batchDesign struct {
	fetchers, writers, batchSize int
	load                         func(context.Context, pgx.Tx, table, []row) error
}

func (d batchDesign) run(ctx context.Context, supplier *Supplier, pool *pgxpool.Pool) error {
	return d.runFrom(ctx, supplier, pool)
}

func (d batchDesign) runFrom(ctx context.Context, from source, pool *pgxpool.Pool) error {
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan *hotel, queueSize)
	batches := make(chan []*hotel)
	group.Go(func() error {
		defer close(queue)
		return from.forEachHotel(ctx, d.fetchers, func(ctx context.Context, h *hotel) error { return send(ctx, queue, h) })
	})
	group.Go(func() error {
		defer close(batches)
		return d.cut(ctx, queue, batches)
	})
	for range d.writers {
		group.Go(func() error {
			for batch := range batches {
				if err := d.write(ctx, pool, batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (d batchDesign) cut(ctx context.Context, queue <-chan *hotel, batches chan<- []*hotel) error {
	var batch []*hotel
	for h := range queue {
		batch = append(batch, h)
		if len(batch) == d.batchSize {
			if err := send(ctx, batches, batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	if len(batch) == 0 {
		return nil
	}
	return send(ctx, batches, batch)
}

func (d batchDesign) write(ctx context.Context, pool *pgxpool.Pool, batch []*hotel) error {
	ids := make([]string, len(batch))
	for i, h := range batch {
		ids[i] = h.ID
	}
	for _, t := range tables {
		err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, "DELETE FROM "+t.name+" WHERE hotel_id = ANY($1)", ids); err != nil {
				return err
			}
			return d.load(ctx, tx, t, t.rows(batch...))
		})
		if err != nil {
			return fmt.Errorf("write %s: %w", t.name, err)
		}
	}
	return nil
}

func copyRows(ctx context.Context, tx pgx.Tx, t table, rows []row) error {
	_, err := tx.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, pgx.CopyFromRows(rows))
	return err
}

// insertRows does not prepare its statements: hardly any two have the same number of rows.
func insertRows(ctx context.Context, tx pgx.Tx, t table, rows []row) error {
	const maxParameters = math.MaxUint16
	for chunk := range slices.Chunk(rows, maxParameters/len(t.columns)) {
		arguments := append(row{pgx.QueryExecModeExec}, slices.Concat(chunk...)...)
		if _, err := tx.Exec(ctx, t.insertSQL(len(chunk)), arguments...); err != nil {
			return err
		}
	}
	return nil
}
