package baseline

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

//go:embed duckdb.sql
var unnestSQL string

// duckDB loads each table as soon as its CSV is whole, while DuckDB writes the next.
func duckDB(ctx context.Context, file File, pool *pgxpool.Pool) error {
	path, err := filepath.Abs(string(file))
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	group, ctx := errgroup.WithContext(ctx)
	cmd := exec.CommandContext(ctx, "duckdb", "-batch", "-bail", "-init", os.DevNull)
	var complaints strings.Builder
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "HOTELS="+path)
	cmd.Stdin, cmd.Stderr = strings.NewReader(unnestSQL), &complaints
	printed, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	group.Go(func() error {
		for names := bufio.NewScanner(printed); names.Scan(); {
			for _, t := range tables {
				if t.name == names.Text() {
					group.Go(func() error { return replaceFromCSV(ctx, pool, t, filepath.Join(folder, t.name+".csv")) })
				}
			}
		}
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("duckdb: %w: %s", err, &complaints)
		}
		return nil
	})
	return group.Wait()
}

func replaceFromCSV(ctx context.Context, pool *pgxpool.Pool, t table, path string) error {
	csv, err := os.Open(path)
	if err != nil {
		return err
	}
	defer csv.Close()
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "TRUNCATE "+t.name); err != nil {
			return err
		}
		_, err := tx.Conn().PgConn().CopyFrom(ctx, csv, "COPY "+t.nameAndColumns()+" FROM STDIN (FORMAT csv, HEADER, FREEZE)")
		return err
	})
}
