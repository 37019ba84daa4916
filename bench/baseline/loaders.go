package baseline

import (
	"context"
	"io"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// The names of the designs that load a file.
const (
	FileFloor   = "file-floor"   // unpacks the file and discards it, beside CopyFloor's COPY
	PlainLoader = "plain-loader" // encoding/json on all cores, in front of PlainCopy's writers
	DuckDB      = "duckdb"       // the duckdb on PATH unnests to CSV, for TRUNCATE and COPY
)

// Loader is a Design that reads a file.
type Loader func(ctx context.Context, file File, pool *pgxpool.Pool) (time.Duration, error)

// Loaders holds each loader by name.
var Loaders = map[string]Loader{
	FileFloor:   fileFloor,
	PlainLoader: timed(plainLoader),
	DuckDB:      timed(duckDB),
}

func fileFloor(ctx context.Context, file File, pool *pgxpool.Pool) (time.Duration, error) {
	return timeCopy(ctx, file, pool, func() error {
		return file.unpack(func(lines io.Reader) error {
			_, err := io.Copy(io.Discard, lines)
			return err
		})
	})
}

func plainLoader(ctx context.Context, file File, pool *pgxpool.Pool) error {
	return batchDesign{fetchers: runtime.GOMAXPROCS(0), writers: 3, batchSize: 1000, load: copyRows}.runFrom(ctx, file, pool)
}
