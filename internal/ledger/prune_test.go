package ledger_test

import (
	"fmt"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/report"
	. "hotelsync/internal/testkit/runtest"
)

const month = 30 * 24 * time.Hour

// prune carries out a run that has the retention and no hotels.
func (b *books) prune(r ledger.Run, retention time.Duration) {
	b.t.Helper()
	r.Limits.Retention = retention
	r = b.begin(r)
	b.tx(func(tx pg.Tx) error { return ledger.Prune(b.t.Context(), tx, r) })
	b.close(r, ledger.Succeeded)
}

func (b *books) runIDs() []string { return b.texts(`SELECT id::text FROM {sync}.runs ORDER BY id`) }

func TestOldRunsAndResolvedEntriesArePruned(t *testing.T) {
	b, ctx := newBooks(t), t.Context()
	b.write(b.plan(night, IDs(1, 3)), all)
	b.write(b.plan(ofGivenIDs, IDs(1, 1)), all)
	b.prune(night, month)
	failures := ledger.Failures(b.db.Conn)
	for _, id := range IDs(1, 2) {
		b.must(failures.Record(ctx, 1, []compensation.Failure{{HotelID: id, Stage: compensation.Fetch, Cause: "HTTP 500", Attempts: 1}}))
	}
	b.must(failures.Resolve(ctx, IDs(1, 1)))
	b.exec(`UPDATE {sync}.runs SET stopped_at = stopped_at - interval '1 year';
		UPDATE {sync}.compensation SET resolved_at = resolved_at - interval '1 year'`)

	b.prune(ofChanges, month)
	Equal(t, "runs kept", b.runIDs(), []string{"3", "4"})
	Equal(t, "entries kept", b.texts(`SELECT hotel_id FROM {sync}.compensation`), IDs(2, 2))
	Equal(t, "changes kept", b.texts(`SELECT hotel_id FROM {sync}.hotel_changes`), nil)
	err := report.ChangesAfter(ctx, b.db.Conn, 1, func(report.Change) error { return nil })
	Contains(t, fmt.Sprint(err), "pruned", "HOTELSYNC_RETENTION")
}

func TestASiteWithOnlyTargetedSyncsPrunesByItsLongestRetention(t *testing.T) {
	b := newBooks(t)
	b.prune(ofGivenIDs, month)
	b.prune(ofGivenIDs, month)
	b.exec(`UPDATE {sync}.runs SET stopped_at = stopped_at - CASE id WHEN 1 THEN interval '1 year' ELSE '1 day' END`)
	b.prune(ofGivenIDs, time.Hour)
	Equal(t, "runs kept", b.runIDs(), []string{"2", "3"})
}
