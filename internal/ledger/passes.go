package ledger

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/cause"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// On the bulk route, a partition is a pass over pages or a file. Its hotels are not known
// beforehand: Arrive adds them a chunk at a time. Every try starts from the first hotel and
// forgets the last try's, so a source that was replaced in between is never mixed with its
// predecessor. What was written stays written, and is found unchanged.

// Pass is one reading of pages or a file. It is stored as this JSON.
type Pass struct {
	// Value is one of the profile's for_each values, if it has them.
	Value string `json:"value,omitempty"`
	// Language is empty for the first. A further language's pass brings only translations.
	Language string `json:"language,omitempty"`
}

// CutPasses ends the plan's task, and makes a task of each pass. Those of further
// languages wait for the first's, and so does the look for the hotels that none had.
func CutPasses(ctx context.Context, tx pg.Tx, runID int64, passes []Pass) error {
	if planning, err := finishTask(ctx, tx, runID, PlanTask); err != nil || !planning {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.tasks (run_id, number, pass, stage)
		SELECT $1::bigint, number, pass, (pass ? 'language')::integer FROM jsonb_array_elements($2) WITH ORDINALITY AS given (pass, number)
		UNION ALL SELECT $1, $3, NULL, 1`, runID, append([]Pass{}, passes...), AbsenceTask)
}

// RestartPass forgets what earlier tries of a pass found.
func RestartPass(ctx context.Context, tx pg.Tx, r Run, number int) error {
	if _, err := HoldRunning(ctx, tx, r.ID); err != nil { // one pass at a time may fill the arrivals
		return err
	}
	if err := forgetTranslations(ctx, tx, r, number); err != nil {
		return err
	}
	if err := forgetSigns(ctx, tx, r.ID, number); err != nil {
		return err
	}
	if r.Swaps() || !r.Writes {
		if err := forgetUnwritten(ctx, tx, r, number); err != nil {
			return err
		}
	}
	return execAll(ctx, tx, []any{r.ID, number}, `
		DELETE FROM {sync}.dropped_counts WHERE run_id = $1 AND pass = $2`, `
		WITH forgotten AS (DELETE FROM {sync}.chunks WHERE run_id = $1 AND partition = $2 RETURNING 1)
		UPDATE {sync}.runs SET repeated = true WHERE id = $1 AND EXISTS (TABLE forgotten)`, `
		DELETE FROM {sync}.arrivals WHERE partition = $2 AND (SELECT size > 0 FROM {sync}.tasks WHERE run_id = $1 AND number = $2)`, `
		UPDATE {sync}.tasks SET size = 0, settled = 0, written = 0, unchanged = 0, unreachable = 0, rejected = 0, gone = 0,
			missing = 0, different = 0, extra = 0, dropped = 0, partly_written = 0, waiting = 0, incomplete = false, notices = '[]'
		WHERE run_id = $1 AND number = $2`, `
		INSERT INTO {sync}.arrivals SELECT * FROM (
			SELECT '', unnest(ids), partition, number FROM {sync}.chunks WHERE run_id = $1 AND partition <> $2
				AND partition IN (SELECT number FROM {sync}.tasks WHERE run_id = $1 AND pass IS NOT NULL)
			UNION ALL SELECT language, unnest(ids), partition, number FROM {sync}.translation_chunks WHERE run_id = $1
			UNION ALL SELECT '?', unnest(ids), 0, 0 FROM {sync}.listing WHERE run_id = $1) AS known
		WHERE NOT EXISTS (TABLE {sync}.arrivals) ON CONFLICT DO NOTHING`, skipUnwritten)
}

// forgetSigns drops an earlier try's, and the rows that waited with them.
func forgetSigns(ctx context.Context, tx pg.Tx, runID int64, number int) error {
	if err := tx.Exec(ctx, `DELETE FROM {sync}.tallies WHERE run_id = $1 AND pass = $2`, runID, number); err != nil {
		return err
	}
	return held.ForgetWhere(ctx, tx, runID, `hotel_id IN (SELECT unnest(ids) FROM {sync}.chunks WHERE run_id = @run AND partition = @pass)`, pgx.NamedArgs{"pass": number})
}

// forgetUnwritten drops what an earlier try counted and staged. None of that is live, so the next try finds it all again.
func forgetUnwritten(ctx context.Context, tx pg.Tx, r Run, number int) error {
	err := execAll(ctx, tx, []any{r.ID, number}, `DELETE FROM {sync}.column_counts WHERE run_id = $1 AND pass = $2`,
		`DELETE FROM {sync}.findings WHERE run_id = $1 AND hotel_id IN (SELECT unnest(ids) FROM {sync}.chunks WHERE run_id = $1 AND partition = $2)`)
	if err != nil || !r.Swaps() {
		return err
	}
	for chunk := -1; ; {
		staged, err := NextHotels(ctx, tx.Conn, r.ID, number, chunk, Written, Unsettled, Unchanged, Unreachable)
		if err != nil || len(staged) == 0 {
			return err
		}
		if err := store.Withdraw(ctx, tx.Conn, IDs(staged)); err != nil {
			return err
		}
		chunk = staged[0].Chunk
	}
}

// NoteSourceAge records when a pass's file was made, and reports whether any hotel is newer.
func NoteSourceAge(ctx context.Context, tx pg.Tx, r Run, m *model.Model, asOf time.Time) (anyNewer bool, err error) {
	err = tx.Exec(ctx, `UPDATE {sync}.runs SET content_as_of = least(content_as_of, $2) WHERE id = $1`, r.ID, asOf)
	if err != nil || !r.Writes {
		return false, err
	}
	unfinished, err := UnfinishedRuns(ctx, tx.Conn)
	if err != nil {
		return false, err
	}
	file, unnoted := due.File{MadeAt: asOf, IsLocal: r.Source == policy.LocalFile}, map[int64]time.Time{}
	for _, other := range unfinished {
		counts := other.Proves == policy.InStep || file.IsLocal && other.Source == policy.LocalFile
		if other.ID != r.ID && counts {
			unnoted[other.ID] = other.AsOf
		}
	}
	return due.FindNewer(ctx, tx, file, store.RemovableIDs(m), unnoted)
}

// findNewerAgain is for a run that has read a file. A pause or a crash since then has emptied what its passes found.
func findNewerAgain(ctx context.Context, tx pg.Tx, r Run, m *model.Model) error {
	var asOf *time.Time
	err := tx.QueryRow(ctx, `SELECT content_as_of FROM {sync}.runs WHERE id = $1`, r.ID).Scan(&asOf)
	if err == nil && asOf != nil {
		_, err = NoteSourceAge(ctx, tx, r, m, *asOf)
	}
	return err
}

// skipUnwritten has a further language's pass take for arrived, and so leave out, the hotels that failed,
// were refused, are gone or were left out in the first language. No real chunk of a pass has the number 0.
const skipUnwritten = `
	INSERT INTO {sync}.arrivals
	SELECT own.pass->>'language', hotel_id, own.number, 0
	FROM {sync}.tasks own, {sync}.chunks c, unnest(c.ids, string_to_array(c.outcomes, NULL)) AS one (hotel_id, outcome)
	WHERE own.run_id = $1 AND own.number = $2 AND own.pass ? 'language'
		AND c.run_id = $1 AND c.outcomes ~ '[xrges]' AND outcome IN ('x', 'r', 'g', 'e', 's')
	ON CONFLICT DO NOTHING`

// reopenAbsence has the passes read again, as a newer source may hold the hotels that the last one lacked.
func reopenAbsence(ctx context.Context, tx pg.Tx, runID int64) error {
	looked, err := tx.Found(ctx, `SELECT FROM {sync}.tasks WHERE run_id = $1 AND number = $2 AND state = 'done'`, runID, AbsenceTask)
	if err != nil || !looked {
		return err
	}
	return tx.Exec(ctx, `
		WITH absent AS (DELETE FROM {sync}.tasks WHERE run_id = $1 AND number > 0 AND pass IS NULL RETURNING number),
		forgotten AS (DELETE FROM {sync}.chunks WHERE run_id = $1 AND partition IN (TABLE absent))
		UPDATE {sync}.tasks SET state = 'pending', job_id = NULL, kept = 0, notices = '[]' WHERE run_id = $1 AND (number = $2 OR pass IS NOT NULL)`, runID, AbsenceTask)
}

func execAll(ctx context.Context, tx pg.Tx, args []any, statements ...string) error {
	for _, statement := range statements {
		if err := tx.Exec(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// forgetArrivals must be called whenever another run becomes the running one.
func forgetArrivals(ctx context.Context, tx pg.Tx) error {
	if some, err := tx.Found(ctx, `SELECT FROM {sync}.arrivals UNION ALL SELECT FROM {sync}.newer_checks LIMIT 1`); err != nil || !some {
		return err
	}
	return tx.Exec(ctx, `TRUNCATE {sync}.arrivals, {sync}.newer_checks`)
}

// Arrival is the next hotels of a pass.
type Arrival struct {
	Partition, Chunk int
	Language         string
	IDs              []string
	// Expected is about how many hotels the whole pass has.
	Expected int
	// HasTotal says that Expected comes from the source, and is not only a count so far.
	HasTotal bool
}

// Arrive returns those of the hotels that the run is to take, and makes a chunk of them. It leaves
// out a hotel that has come before, one that a run of given ids was not asked for, and in a
// further language one that the first lacks or could not write.
func Arrive(ctx context.Context, tx pg.Tx, r Run, a Arrival) (hotels []Hotel, err error) {
	if a.Language == "" {
		if err := due.ForgetAbsences(ctx, tx, a.IDs); err != nil {
			return nil, err
		}
	}
	var requires *string
	if a.Language != "" {
		requires = new("")
	} else if !r.FromListing {
		requires = new("?")
	}
	var ids []string
	// In the order of ids, so that two passes with the same hotels cannot deadlock.
	err = tx.QueryRow(ctx, `
		WITH taken AS (
			INSERT INTO {sync}.arrivals AS old
			SELECT DISTINCT $4::text, id COLLATE "C", $2::integer, $3::integer FROM unnest($5::text[]) AS id
			WHERE $6::text IS NULL OR (SELECT true FROM {sync}.arrivals WHERE hotel_id = id AND language = $6) ORDER BY 2
			ON CONFLICT (hotel_id, language) DO UPDATE SET chunk = $3 WHERE (old.partition, old.chunk) = ($2, $3)
			RETURNING hotel_id),
		fresh AS (SELECT array_agg(hotel_id ORDER BY hotel_id) AS ids, count(*)::integer AS size FROM taken),
		chunked AS (
			INSERT INTO {sync}.chunks SELECT $1, $2, $3, true, repeat('.', size), ids FROM fresh WHERE size > 0 AND $4 = '' ON CONFLICT DO NOTHING),
		translating AS (
			INSERT INTO {sync}.translation_chunks SELECT $1, $2, $3, $4, ids FROM fresh WHERE size > 0 AND $4 <> '' ON CONFLICT DO NOTHING),
		estimated AS (UPDATE {sync}.tasks SET size = greatest($7::integer, settled + 1), has_total = $8 WHERE run_id = $1 AND number = $2)
		SELECT ids FROM fresh`, r.ID, a.Partition, a.Chunk, a.Language, a.IDs, requires, a.Expected, a.HasTotal).Scan(&ids)
	for i, id := range ids {
		hotels = append(hotels, Hotel{ID: id, Chunk: a.Chunk, Index: i})
	}
	return hotels, err
}

// PassEnd is what a pass has to say once its hotels are settled.
type PassEnd struct {
	// EntriesWithoutID counts the entries whose id could not be read.
	EntriesWithoutID int
	// Incomplete says that a hotel's absence from the pass means nothing.
	Incomplete bool
	Doubt      Doubt
	// Failed says that a further language could not be read to its end.
	Failed   bool
	Warnings []cause.Notice
}

// ClosePass ends a pass's task. A further language's leaves no counts, as each hotel is counted once.
func ClosePass(ctx context.Context, tx pg.Tx, t Task, end PassEnd) error {
	if err := NoteDoubt(ctx, tx, t, end.Doubt); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		UPDATE {sync}.tasks SET state = CASE WHEN $6 THEN 'failed' ELSE 'done' END, incomplete = $5 AND stage = 0, notices = $7,
			(size, settled, unreachable) = (SELECT n, n, unreachable + $4 * (1 - stage) FROM (SELECT (settled + $4) * (1 - stage)) AS total (n))
		WHERE `+isJobsTask, t.RunID, t.Number, t.JobID, end.EntriesWithoutID, end.Incomplete, end.Failed, append([]cause.Notice{}, end.Warnings...))
}

// SaveDictionaries keeps a run's dictionaries for all its workers. The first to be saved stay.
func SaveDictionaries(ctx context.Context, tx pg.Tx, runID int64, content []byte) error {
	return tx.Exec(ctx, `INSERT INTO {sync}.dictionaries VALUES ($1, $2) ON CONFLICT DO NOTHING`, runID, content)
}

// Dictionaries returns what SaveDictionaries was given, or nil.
func Dictionaries(ctx context.Context, conn pg.Conn, runID int64) (content []byte, err error) {
	err = conn.QueryRow(ctx, `SELECT (SELECT content FROM {sync}.dictionaries WHERE run_id = $1)`, runID).Scan(&content)
	return content, err
}
