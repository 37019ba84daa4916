package due

import (
	"context"

	"hotelsync/internal/pg"
)

// Where nothing can confirm that an absent hotel is gone, it takes two full syncs in a row
// that lack it. The table absences holds the hotels that one has lacked.

// ForgetAbsences has hotels that were seen start afresh.
func ForgetAbsences(ctx context.Context, tx pg.Tx, ids []string) error {
	return tx.Exec(ctx, `DELETE FROM {sync}.absences WHERE hotel_id = ANY($1)`, ids)
}

// KeepOnlyAbsences has all hotels start afresh but those that the query selects.
func KeepOnlyAbsences(ctx context.Context, tx pg.Tx, absent string) error {
	return tx.Exec(ctx, `DELETE FROM {sync}.absences WHERE NOT EXISTS (SELECT FROM (`+absent+`) AS absent (id) WHERE id = hotel_id)`)
}

// ConfirmedAbsent selects the hotels that a full sync before @run has lacked too. The same @file_version confirms nothing.
const ConfirmedAbsent = `SELECT hotel_id FROM {sync}.absences WHERE run_id <> @run AND (file_version = '' OR file_version <> @file_version)`

// NoteAbsent is the statement that records the hotels of a query as lacked by @run, which read @file_version.
func NoteAbsent(absent string) string {
	return `INSERT INTO {sync}.absences SELECT id, @run, @file_version FROM (` + absent + `) AS absent (id) ON CONFLICT DO NOTHING`
}
