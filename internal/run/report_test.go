package run_test

import (
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestAReportTellsOfAnOutageAndLeavesOutAPause(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 40})
	s.Config.Supplier.Patience = time.Hour
	mend := breakAfter(s, 30, simulator.AllEndpoints, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	p := s.Start(Sync())
	p.AwaitLog("supplier is down")
	var down Result
	s.Await("the outage in the report", func() bool { down = s.Report(1); return down.Outage != nil })
	Equal(t, "patience", down.Outage.GivesUpAt.Sub(down.Outage.Since).Round(time.Minute), time.Hour)
	Equal(t, "time left", down.SecondsLeft, nil)
	Equal(t, "attended", down.Attended, true)
	p.Interrupt()
	_ = p.Wait()
	mend()

	shift := func(by string) {
		s.Exec(`UPDATE public_sync.runs SET status = 'paused', started_at = started_at - $1::interval,
			stopped_at = now(), worked_until = worked_until - $1::interval`, by)
	}
	shift("1000 hours")
	Contains(t, s.Report(1).ResumeRefusal, "older than")
	shift("-999 hours")
	Equal(t, "refusal", s.Report(1).ResumeRefusal, "")
	Equal(t, "resume", s.Operator().Resume(t.Context(), 1, guard.Permits{}), nil)
	Equal(t, "attended before a worker has joined", s.Report(1).Attended, true)
	ended := s.Run(ledger.Succeeded, Sync())
	if ended.Outage != nil || ended.WorkingSeconds <= 0 || ended.Seconds-ended.WorkingSeconds < 3600 {
		t.Errorf("outage %v, and %g of %g seconds at work", ended.Outage, ended.WorkingSeconds, ended.Seconds)
	}
}

func TestGoingAheadWithARunThatHeldRemovalsAcceptsThem(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	s.Config.MaxRemovePercent = 30
	s.Sim.Mark(simulator.Gone, IDs(1, 14)...)
	holding := s.Run(ledger.Partial, Sync()).RunID
	goAhead := func(allow bool) (int64, error) {
		return s.Operator().GoAhead(t.Context(), holding, guard.Permits{AllowRemovals: allow})
	}
	if _, err := goAhead(false); err == nil {
		t.Fatal("it went ahead without the permit")
	}
	id, err := goAhead(true)
	Equal(t, "error", err, nil)
	s.StartWorker()
	Equal(t, "counts", s.AwaitEnd(id).Counts(), Counts{Listed: 14, Removed: 14})
	s.InStep()
	if _, err := goAhead(true); err == nil {
		t.Error("it went ahead a second time")
	}
}
