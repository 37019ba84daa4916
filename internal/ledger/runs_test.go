package ledger_test

import (
	"testing"

	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	. "hotelsync/internal/testkit/runtest"
)

func TestAPausedRunIsOvertakenOnlyByOneThatWrites(t *testing.T) {
	b := newBooks(t)
	b.write(b.plan(night, IDs(1, 1)), all)
	paused := b.begin(ledger.Run{Kind: policy.Replay})
	b.pause(paused)
	isOvertaken := func() bool {
		r, err := ledger.RunByID(t.Context(), b.db.Conn, paused.ID)
		b.must(err)
		return r.Overtaken
	}
	b.close(b.begin(verifyGiven), ledger.Succeeded)
	Equal(t, "after a verify", isOvertaken(), false)
	b.write(b.plan(ofGivenIDs, IDs(1, 1)), all)
	Equal(t, "after a sync", isOvertaken(), true)
}
