package history

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Undo is the taking back of a run's changes, and of all later ones.
type Undo struct {
	// From is the first change to take back.
	From int64
	// HotelIDs narrows it, unless it is empty.
	HotelIDs []string
	// Models are those that the changes were written with, by their ids, as the database has their tables now.
	Models map[string]*model.Model
}

// UntrustedError means that history cannot give back what an undo asks for.
type UntrustedError struct{ Reason string }

func (e *UntrustedError) Error() string { return e.Reason }

// FirstChange returns the first change that a run made. A run that wrote nothing stands for the moment when it began.
func FirstChange(ctx context.Context, conn pg.Conn, runID int64) (id int64, err error) {
	var laterPruned bool
	err = conn.QueryRow(ctx, `
		SELECT coalesce(
				(SELECT min(id) FROM {sync}.change_log WHERE run_id = r.id),
				(SELECT min(id) FROM {sync}.change_log WHERE changed_at >= r.started_at),
				(SELECT coalesce(max(id), 0) + 1 FROM {sync}.change_log)),
			(SELECT pruned_through > r.id FROM {sync}.state)
		FROM {sync}.runs r WHERE id = $1`, runID).Scan(&id, &laterPruned)
	if laterPruned {
		return 0, errOutOfReach
	}
	return id, err
}

var errOutOfReach = &UntrustedError{"history does not reach back that far: its rows have been pruned, or were not kept (HOTELSYNC_HISTORY)"}

// concerned selects the changes from @from on, to the hotels @ids or with none to all.
const concerned = `SELECT * FROM {sync}.change_log WHERE id >= @from AND (coalesce(cardinality(@ids::text[]), 0) = 0 OR EXISTS (SELECT FROM unnest(hotel_ids) AS id_of_hotel WHERE id_of_hotel IN (SELECT unnest(@ids::text[]))))`

func (u Undo) arguments() pgx.NamedArgs {
	type table struct {
		Model  string `json:"model"`
		Name   string `json:"table_name"`
		IsMain bool   `json:"is_main"`
	}
	tables := []table{}
	for id, m := range u.Models {
		for _, t := range m.Tables {
			tables = append(tables, table{id, t.Name, t == m.Main})
		}
	}
	return pgx.NamedArgs{"from": u.From, "ids": u.HotelIDs, "tables": tables}
}

// plannedHotels gives each hotel's changes in the tables that still exist. A hotel is removed if it had no row in the main table.
const plannedHotels = `
	changes AS (
		SELECT c.*, is_main FROM (` + concerned + `) AS c
		JOIN jsonb_to_recordset(@tables) AS existing (model text, table_name text, is_main boolean) USING (model, table_name)),
	entries AS (
		SELECT one.hotel_id, id, is_main, coalesce(size, 10 * octet_length(rows), 0) AS size, coalesce(octet_length(rows), 0) = 0 AS had_no_rows,
			rows IS NULL AND coalesce(one.hotel_id = ANY(kept_ids), true) AS lost
		FROM changes CROSS JOIN unnest(hotel_ids) AS one (hotel_id) LEFT JOIN {sync}.history h ON h.hotel_id = one.hotel_id AND change_id = id
		WHERE coalesce(cardinality(@ids::text[]), 0) = 0 OR one.hotel_id IN (SELECT unnest(@ids::text[]))),
	planned AS (
		SELECT hotel_id, coalesce(min(id) FILTER (WHERE is_main AND had_no_rows) = min(id) FILTER (WHERE is_main), false) AS removes,
			sum(size) AS size, array_agg(id) AS change_ids, bool_or(lost) AS lost
		FROM entries GROUP BY hotel_id)`

// Preview is what an undo would do. Its JSON is public.
type Preview struct {
	// Hotels are touched: Restores get their old rows back, and Removes were added since.
	Hotels   int `json:"hotels"`
	Restores int `json:"restores"`
	Removes  int `json:"removes"`
	// Runs have changes taken back.
	Runs []int64 `json:"runs"`
}

// Preview changes nothing. It returns an *UntrustedError for an undo that must not start.
func (u Undo) Preview(ctx context.Context, conn pg.Conn) (p Preview, err error) {
	var lost, unknownModel bool
	err = conn.QueryRow(ctx, `
		WITH `+plannedHotels+`
		SELECT count(*), count(*) FILTER (WHERE removes), coalesce(bool_or(lost), false), ARRAY(SELECT DISTINCT run_id FROM changes ORDER BY 1),
			EXISTS (SELECT FROM (`+concerned+`) AS c WHERE model IS NULL)
		FROM planned`, u.arguments()).Scan(&p.Hotels, &p.Removes, &lost, &p.Runs, &unknownModel)
	p.Restores = p.Hotels - p.Removes
	switch {
	case err != nil:
		return p, err
	case unknownModel:
		return p, &UntrustedError{"an earlier release wrote those changes with another profile, and did not note which scope they went to"}
	case lost:
		return p, errOutOfReach
	}
	return p, u.checkTypes(ctx, conn)
}

func (u Undo) checkTypes(ctx context.Context, conn pg.Conn) error {
	type layout struct {
		Model, TableName string
		Columns          []string
		OnlyKeys         bool
	}
	return pg.Each(conn.Query(ctx, `
		SELECT DISTINCT model, table_name, columns, kept_ids IS NOT DISTINCT FROM '{}' AS only_keys
		FROM (`+concerned+`) AS c WHERE kept_ids IS DISTINCT FROM '{}' OR first_keys IS NOT NULL`, u.arguments()), func(l layout) error {
		t := u.Models[l.Model].Table(l.TableName)
		if t != nil && l.OnlyKeys {
			l.Columns = l.Columns[:t.KeyColumns]
		}
		if t == nil || retyped(l.Columns, t) == "" {
			return nil
		}
		return &UntrustedError{fmt.Sprintf("history has %s in another type; undo a later run, or give the column its old type", retyped(l.Columns, t))}
	})
}

// Plan notes what the run is to take back for each hotel. PlannedIDs then selects those hotels.
func (u Undo) Plan(ctx context.Context, tx pg.Tx, runID int64) error {
	arguments := u.arguments()
	arguments["run"] = runID
	return tx.Exec(ctx, `WITH `+plannedHotels+` INSERT INTO {sync}.undo_plan SELECT @run, hotel_id, removes, size, change_ids FROM planned`, arguments)
}

// PlannedIDs takes the run as @run.
const PlannedIDs = `SELECT hotel_id FROM {sync}.undo_plan WHERE run_id = @run`
