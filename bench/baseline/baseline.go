// Package baseline holds the simpler designs, and the floors, that the benchmark sets hotelsync against.
// They are written as a careful engineer would, but none retries, compensates or removes.
package baseline

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// The designs' names.
const (
	FetchFloor = "fetch-floor" // makes both calls and discards the bytes
	CopyFloor  = "copy-floor"  // binary COPY, from memory, of rows encoded beforehand
	PerHotel   = "per-hotel"   // 10 fetchers, one transaction per hotel
	Batched    = "batched"     // 10 fetchers, one writer, multi-row INSERT of 200 hotels per table
	PlainCopy  = "plain-copy"  // 32 fetchers, 3 writers, delete and CopyFrom of 1,000 hotels per table
)

// Design syncs once and returns how long the part that it is measured on took.
type Design func(ctx context.Context, supplier *Supplier, pool *pgxpool.Pool) (time.Duration, error)

// Designs holds each design by name.
var Designs = map[string]Design{
	FetchFloor: timed(fetchFloor),
	CopyFloor:  copyFloor,
	PerHotel:   timed(perHotel),
	Batched:    timed(batchDesign{fetchers: 10, writers: 1, batchSize: 200, load: insertRows}.run),
	PlainCopy:  timed(batchDesign{fetchers: 32, writers: 3, batchSize: 1000, load: copyRows}.run),
}

func timed[S source](run func(context.Context, S, *pgxpool.Pool) error) func(context.Context, S, *pgxpool.Pool) (time.Duration, error) {
	return func(ctx context.Context, from S, pool *pgxpool.Pool) (time.Duration, error) {
		start := time.Now()
		err := run(ctx, from, pool)
		return time.Since(start), err
	}
}

// Connect opens a pool that is large enough for any design.
func Connect(ctx context.Context, databaseURL string) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return nil, err
	}
	config.MaxConns = 10
	// A plan cached while a table was small would scan all of it for every delete, and lose unfairly.
	config.ConnConfig.RuntimeParams["enable_seqscan"] = "off"
	return pgxpool.NewWithConfig(ctx, config)
}
