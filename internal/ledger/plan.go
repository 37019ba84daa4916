package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/cause"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/history"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// IDsPerPage is how many ids are worth one call of AddIDs.
const IDsPerPage = 5000

// RestartListing forgets the pages of an earlier try. The first try counts the
// stored hotels, so that those which the run adds cannot make a loss look small.
func RestartListing(ctx context.Context, tx pg.Tx, r Run, m *model.Model) error {
	return tx.Exec(ctx, `
		WITH spent AS (DELETE FROM {sync}.listing WHERE run_id = $1)
		UPDATE {sync}.runs SET listed = 0, stored = coalesce(stored, CASE WHEN $2 THEN `+store.CountStored(m)+` END) WHERE id = $1`, r.ID, r.CoversCatalogue())
}

// AddIDs keeps a page of the run's ids until the plan is cut.
func AddIDs(ctx context.Context, tx pg.Tx, runID int64, ids []string) error {
	return tx.Exec(ctx, `
		WITH counted AS (UPDATE {sync}.runs SET listed = listed + cardinality($2::text[]) WHERE id = $1)
		INSERT INTO {sync}.listing VALUES ($1, $2)`, runID, ids)
}

// AddListed is AddIDs for the supplier's listing, which ends any absence of its hotels.
func AddListed(ctx context.Context, tx pg.Tx, runID int64, ids []string) error {
	if err := due.ForgetAbsences(ctx, tx, ids); err != nil {
		return err
	}
	return AddIDs(ctx, tx, runID, ids)
}

// AddReported keeps a page of the ids that the supplier says have changed, until the plan is cut.
func AddReported(ctx context.Context, tx pg.Tx, runID int64, ids []string) error {
	return tx.Exec(ctx, `INSERT INTO {sync}.listing (run_id, ids, reported) VALUES ($1, $2, true)`, runID, ids)
}

// AddStoredSample gives a run so many stored hotels, picked at random, as its ids.
func AddStoredSample(ctx context.Context, tx pg.Tx, runID int64, m *model.Model, size int) error {
	return tx.Exec(ctx, `
		INSERT INTO {sync}.listing SELECT $1, ARRAY[hotel_id] FROM (`+store.MainIDs(m)+`) AS stored ORDER BY random() LIMIT $2`, runID, size)
}

const partitionedIDs = `SELECT unnest(ids) FROM {sync}.chunks WHERE run_id = $1`

// AddHeadPartition makes a partition, ahead of the plan, of those ids that are in none yet.
// Owed has their reasons, if the run takes only the due hotels.
func AddHeadPartition(ctx context.Context, tx pg.Tx, runID int64, ids []string, owed Due) error {
	reasons := make([]string, len(ids))
	for i, id := range ids {
		reasons[i] = owed[id]
	}
	return addPartitions(ctx, tx, `
		SELECT DISTINCT id, true AS listed, 0 AS turn, nullif(reason, '') AS reason, 1 AS partition
		FROM (SELECT unnest($2::text[]) EXCEPT `+partitionedIDs+`) AS fresh (id)
		JOIN unnest($2::text[], $3::text[]) AS given (id, reason) USING (id)`, runID, ids, reasons)
}

// beginPlanning makes the transaction's tables of the run's hotels, and of those that it takes.
func beginPlanning(ctx context.Context, tx pg.Tx) error {
	return tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off; -- the planner cannot tell how many ids the arrays hold
		CREATE TEMPORARY TABLE planned (id text COLLATE "C", listed boolean) ON COMMIT DROP;
		CREATE TEMPORARY TABLE turns (LIKE planned, turn bigint, reason text) ON COMMIT DROP`)
}

// ErrCannotTell means that an incomplete source lacks hotels that the run was asked for.
var ErrCannotTell = errors.New("the source lacks some of the hotels and is itself incomplete, so whether they are gone cannot be told; try again once it is whole")

// CutPlan ends the plan's task, or on the bulk route the look for absent hotels. It takes the run's
// distinct ids that are in no partition yet, with the known hotels that a complete source lacks,
// and cuts them into as many partitions as partitionsFor says. It leaves out the hotels whose absence
// is not proved. The ids never leave PostgreSQL.
func CutPlan(ctx context.Context, tx pg.Tx, r Run, number int, m *model.Model, partitionsFor func(hotels int) int) error {
	if planning, err := finishTask(ctx, tx, r.ID, number); err != nil || !planning {
		return err
	}
	incomplete, err := tx.Found(ctx, `SELECT FROM {sync}.tasks WHERE run_id = $1 AND incomplete`, r.ID)
	if err != nil {
		return err
	}
	if err := noteSpellings(ctx, tx, r, m); err != nil {
		return err
	}
	if err := findNewerAgain(ctx, tx, r, m); err != nil {
		return err
	}
	known, owed := knownHotels(r, m), noHotels
	if r.TakesOwed && !r.CoversCatalogue() {
		owed = due.UrgentIDs
	}
	if incomplete {
		known = noHotels
	}
	if err := beginPlanning(ctx, tx); err != nil {
		return err
	}
	sample := ""
	if r.Sample > 0 {
		sample = fmt.Sprintf(`ORDER BY random() LIMIT %d`, r.Sample)
	}
	// NULL marks an id that is in a partition already or is newer than the source, and HAVING leaves those out.
	total, err := tx.Count(ctx, `
		INSERT INTO pg_temp.planned SELECT id, bool_or(listed) FROM (
			SELECT unnest(ids), true FROM {sync}.listing WHERE run_id = $1 AND NOT reported
			UNION ALL SELECT *, true FROM (`+store.Respelt(m, owed)+`) AS owed
			UNION ALL SELECT *, false FROM (`+store.Respelt(m, known)+`) AS known
			UNION ALL SELECT *, NULL FROM (`+partitionedIDs+`) AS early
			UNION ALL SELECT *, NULL FROM (`+due.NewerIDs+`) AS newer
		) AS every (id, listed) GROUP BY id HAVING count(listed) = count(*) `+sample, r.ID)
	if err != nil {
		return err
	}
	if incomplete && total > 0 && r.Route == policy.Bulk {
		return ErrCannotTell
	}
	err = tx.Exec(ctx, `
		UPDATE {sync}.runs SET listed = (SELECT count(*) FROM pg_temp.planned WHERE listed) + (SELECT sum(size) FROM {sync}.tasks WHERE run_id = $1 AND stage = 0)
		WHERE id = $1`, r.ID)
	if err != nil {
		return err
	}
	if !incomplete {
		if err := keepUnproved(ctx, tx, r, number, m); err != nil {
			return err
		}
	}
	// Passes that are read again need the ids that they are to look for.
	if err := partitionPlanned(ctx, tx, r, m, partitionsFor); err != nil || r.Route == policy.Bulk {
		return err
	}
	return tx.Exec(ctx, `DELETE FROM {sync}.listing WHERE run_id = $1`, r.ID)
}

// Progress is how much a run has to do.
type Progress struct {
	Planned                  bool
	Hotels, Left, Partitions int
	Listed, Deferred         int
	Rate                     float64
}

// ProgressOf sums up a run's tasks.
func ProgressOf(ctx context.Context, conn pg.Conn, runID int64) (Progress, error) {
	return first(pg.Structs[Progress](conn.Query(ctx, `
		SELECT bool_or(number = 0 AND state = 'done') AS planned, sum(size) AS hotels, sum(size - settled) AS left,
			count(*) FILTER (WHERE number > 0) AS partitions, rate, listed, sum(deferred) AS deferred
		FROM {sync}.runs r JOIN {sync}.tasks ON run_id = r.id WHERE r.id = $1 GROUP BY r.id`, runID)))
}

// AddUndoneIDs gives an undo the hotels of its plan.
func AddUndoneIDs(ctx context.Context, tx pg.Tx, runID int64) error {
	return addSelected(ctx, tx, runID, history.PlannedIDs, pgx.NamedArgs{})
}

// AddAcceptedIDs gives a run the hotels that an acceptance frees.
func AddAcceptedIDs(ctx context.Context, tx pg.Tx, runID int64, accepted held.Acceptance) error {
	return addSelected(ctx, tx, runID, accepted.FreedIDs(), accepted.Arguments())
}

// AddStoredIDs gives a run all stored hotels.
func AddStoredIDs(ctx context.Context, tx pg.Tx, runID int64, m *model.Model) error {
	return addSelected(ctx, tx, runID, store.StoredIDs(m), pgx.NamedArgs{})
}

func addSelected(ctx context.Context, tx pg.Tx, runID int64, ids string, arguments pgx.NamedArgs) error {
	arguments["run"], arguments["page"] = runID, IDsPerPage
	return tx.Exec(ctx, `
		INSERT INTO {sync}.listing SELECT @run, array_agg(hotel_id)
		FROM (SELECT hotel_id, row_number() OVER () AS n FROM (`+ids+`) AS selected) AS numbered GROUP BY n / @page`, arguments)
}

// NoteListing keeps a listing's warnings. After a list of changes that fell short, the next run asks from the same time.
func NoteListing(ctx context.Context, tx pg.Tx, runID int64, warnings []cause.Notice, changesShort bool) error {
	if err := tx.Exec(ctx, `UPDATE {sync}.runs SET changes_short = $2 WHERE id = $1`, runID, changesShort); err != nil {
		return err
	}
	return SetWarnings(ctx, tx, runID, PlanTask, warnings)
}
