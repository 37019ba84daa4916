package ledger_test

import (
	"fmt"
	"testing"
	"time"

	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// beginPasses begins a run on the bulk route. Given has its ids, unless it is over the catalogue.
func (b *books) beginPasses(r ledger.Run, passes int, given ...string) ledger.Run {
	b.t.Helper()
	r.Route = policy.Bulk
	r = b.begin(r)
	b.claim(r, ledger.PlanTask)
	b.tx(func(tx pg.Tx) error { return ledger.AddIDs(b.t.Context(), tx, r.ID, append([]string{}, given...)) })
	b.tx(func(tx pg.Tx) error { return ledger.CutPasses(b.t.Context(), tx, r.ID, make([]ledger.Pass, passes)) })
	return r
}

// try reads a pass from its start, and returns the hotels that the run takes of those that come.
func (b *books) try(r ledger.Run, pass int, ids []string) (hotels []ledger.Hotel) {
	b.t.Helper()
	b.claim(r, pass)
	b.tx(func(tx pg.Tx) error { return ledger.RestartPass(b.t.Context(), tx, r, pass) })
	b.tx(func(tx pg.Tx) (err error) {
		hotels, err = ledger.Arrive(b.t.Context(), tx, r, ledger.Arrival{Partition: pass, Chunk: 1, IDs: ids})
		return err
	})
	return hotels
}

// lacked has a run read a source of one pass to its end, and returns the hotels that it then takes for gone.
func (b *books) lacked(r ledger.Run, source []string, doubt ledger.Doubt) []string {
	b.t.Helper()
	b.settle(r, 1, b.try(r, 1, source), ledger.Unchanged)
	task := b.claim(r, 1)
	b.tx(func(tx pg.Tx) error { return ledger.ClosePass(b.t.Context(), tx, task, ledger.PassEnd{Doubt: doubt}) })
	b.cut(r, ledger.AbsenceTask)
	b.close(r, ledger.Succeeded)
	return append([]string(nil), ledger.IDs(b.waiting(r, 2))...)
}

func (b *books) wantKept(r ledger.Run, source []string, doubt ledger.Doubt, saying ...string) {
	b.t.Helper()
	Equal(b.t, "taken for gone", b.lacked(r, source, doubt), nil)
	Contains(b.t, fmt.Sprint(b.report(r).Warnings), append(saying, "1 stored hotel is absent", "kept", doubt.Reason)...)
}

var noTotal = ledger.Doubt{Reason: "the pages state no total"}

func TestAnUnprovedAbsenceTakesTwoFullSyncsInARow(t *testing.T) {
	b := newBooks(t)
	b.write(b.plan(night, IDs(1, 4)), all)
	b.wantKept(b.beginPasses(night, 1), IDs(1, 3), noTotal)
	b.lacked(b.beginPasses(ofGivenIDs, 1, IDs(1, 1)...), IDs(1, 4), noTotal) // it sees the hotel in passing
	b.wantKept(b.beginPasses(night, 1), IDs(1, 3), noTotal)
	second := b.beginPasses(night, 1)
	Equal(t, "taken for gone", b.lacked(second, IDs(1, 3), noTotal), IDs(4, 4))
	Equal(t, "warnings", b.report(second).Warnings, nil)
}

func TestOnlyAFullSyncCountsAnUnprovedAbsence(t *testing.T) {
	b, source, absent := newBooks(t), IDs(1, 3), IDs(4, 4)
	b.write(b.plan(night, IDs(1, 4)), all)
	b.wantKept(b.beginPasses(ofGivenIDs, 1, absent...), source, noTotal)
	b.wantKept(b.beginPasses(night, 1), source, noTotal)
	b.wantKept(b.beginPasses(ofGivenIDs, 1, absent...), source, noTotal)
	b.wantKept(b.beginPasses(ledger.Run{Kind: policy.Verify, FromListing: true, Repair: true}, 1), source, noTotal)
	Equal(t, "by a verify", b.lacked(b.beginPasses(ledger.Run{Kind: policy.Verify, FromListing: true}, 1), source, noTotal), absent)
	allowed := ofGivenIDs
	allowed.AllowRemovals = true
	Equal(t, "with removals allowed", b.lacked(b.beginPasses(allowed, 1, absent...), source, noTotal), absent)
}

func TestARestartedPassCountsEachColumnOnce(t *testing.T) {
	b, name := newBooks(t), ledger.ColumnEffect{Name: "hotels.name", Changed: true}
	for what, c := range map[string]struct {
		run         ledger.Run
		first, then ledger.Outcome
	}{
		"verify": {ledger.Run{Kind: policy.Verify, FromListing: true}, ledger.Different, ledger.Different},
		"swap":   {ledger.Run{Kind: policy.Full, FromListing: true, WriteMode: store.Swap}, ledger.Written, ledger.Written},
		"sync":   {night, ledger.Written, ledger.Unchanged},
	} {
		r := b.beginPasses(c.run, 2)
		b.settle(r, 2, b.try(r, 2, IDs(4, 4)), c.first, name)
		b.settle(r, 1, b.try(r, 1, IDs(1, 3)), c.first, name)
		if c.then == ledger.Unchanged {
			b.settle(r, 1, b.try(r, 1, IDs(1, 3)), c.then)
		} else {
			b.settle(r, 1, b.try(r, 1, IDs(1, 3)), c.then, name)
		}
		Equal(t, what, b.report(r).Columns, map[string]report.ColumnCount{name.Name: {Changed: 4}})
		b.close(r, ledger.Cancelled)
	}
}

func TestAResumedRunReadsItsDictionariesAgain(t *testing.T) {
	b, ctx := newBooks(t), t.Context()
	r := b.begin(night)
	save := func(content string) string {
		b.tx(func(tx pg.Tx) error { return ledger.SaveDictionaries(ctx, tx, r.ID, []byte(content)) })
		saved, err := ledger.Dictionaries(ctx, b.db.Conn, r.ID)
		b.must(err)
		return string(saved)
	}
	save("short")
	Equal(t, "for a second worker", save("other"), "short")
	b.pause(r)
	b.tx(func(tx pg.Tx) error { return ledger.ResumeRun(ctx, tx, r.ID) })
	Equal(t, "after the resume", save("whole"), "whole")
}

func TestWhatAPausedRunHasWrittenIsNewerThanAnOlderFile(t *testing.T) {
	b := newBooks(t)
	made := time.Now().Add(-time.Hour)
	for i, r := range []ledger.Run{ofChanges, {Kind: policy.Full, FromListing: true, File: "of any age"}} {
		r = b.plan(r, IDs(2*i+1, 2*i+2))
		b.settle(r, 1, b.waiting(r, 1)[:1], ledger.Written)
		b.pause(r)
	}
	r := b.beginPasses(night, 1)
	b.tx(func(tx pg.Tx) error {
		_, err := ledger.NoteSourceAge(t.Context(), tx, r, b.model, made)
		return err
	})
	newer, err := due.NewerAmong(t.Context(), b.db.Conn, IDs(1, 4), made)
	b.must(err)
	Equal(t, "newer", newer, IDs(1, 1))
}

func TestRowsThatNoCheckDatesAreNewerOnlyThanALocalFile(t *testing.T) {
	b, ctx := newBooks(t), t.Context()
	made, fromFile := time.Now().Add(-time.Hour), ledger.Run{Kind: policy.Full, FromListing: true, File: "hotels.jsonl"}
	settleOne := func(r ledger.Run, id string, outcome ledger.Outcome) ledger.Run {
		r = b.beginPasses(r, 1)
		b.settle(r, 1, b.try(r, 1, []string{id}), outcome)
		return r
	}
	b.exec(`INSERT INTO hotels (hotel_id, name) VALUES ('held', 'Inn')`)
	b.close(settleOne(fromFile, "closed", ledger.Written), ledger.Cancelled)
	b.close(settleOne(fromFile, "held", ledger.Waiting), ledger.Cancelled)
	b.close(settleOne(fromFile, "accepted", ledger.Waiting), ledger.Cancelled)
	b.close(settleOne(ledger.Run{Kind: policy.Accept, FromListing: true}, "accepted", ledger.Written), ledger.Cancelled)
	b.pause(settleOne(fromFile, "paused", ledger.Written))
	newerThan := func(r ledger.Run) []string {
		r = b.beginPasses(r, 1)
		defer b.close(r, ledger.Cancelled)
		b.tx(func(tx pg.Tx) error {
			_, err := ledger.NoteSourceAge(ctx, tx, r, b.model, made)
			return err
		})
		return b.texts(due.NewerIDs + ` ORDER BY 1`)
	}
	Equal(t, "newer than a local file", newerThan(fromFile), []string{"accepted", "closed", "paused"})
	Equal(t, "newer than a download", newerThan(night), nil)
}

func TestAHotelThatCameDuringAPauseIsNotAbsentFromAnOlderFile(t *testing.T) {
	b, ctx := newBooks(t), t.Context()
	r := b.beginPasses(night, 1)
	b.settle(r, 1, b.try(r, 1, IDs(1, 2)), ledger.Written)
	task := b.claim(r, 1)
	b.tx(func(tx pg.Tx) error {
		_, err := ledger.NoteSourceAge(ctx, tx, r, b.model, time.Now().Add(-time.Hour))
		return err
	})
	b.tx(func(tx pg.Tx) error { return ledger.ClosePass(ctx, tx, task, ledger.PassEnd{}) })
	b.pause(r)
	b.write(b.plan(ofGivenIDs, IDs(3, 3)), all)
	b.tx(func(tx pg.Tx) error { return ledger.ResumeRun(ctx, tx, r.ID) })
	b.cut(r, ledger.AbsenceTask)
	Equal(t, "taken for gone", b.waiting(r, 2), nil)
}
