package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// refuseOutcomes makes the bookkeeping fail for the chunks that meet a condition.
func refuseOutcomes(s *Site, condition string) {
	s.Exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		CREATE TRIGGER refuse BEFORE UPDATE ON public_sync.chunks FOR EACH ROW WHEN (` + condition + `) EXECUTE FUNCTION refuse()`)
}

func TestAPartitionThatKeepsFailingGoesToCompensation(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	refuseOutcomes(s, `new.partition = 2`)
	var events Transcript
	p := s.With(func(c *run.Config) {
		c.Partitions = 4
		c.Notify = func(e run.Event) { fmt.Fprintln(&events, e.Type, e.Partition, strings.Contains(e.Reason, "bad block")) }
	}).Start(Sync())
	ended := p.Ends(ledger.Partial)
	Equal(t, "counts", ended.Counts(), Counts{Listed: 20, Written: 15, Failed: 5})
	Equal(t, "partitions", ended.Partitions, report.PartitionCounts{Done: 3, Failed: 1})
	Equal(t, "retries", strings.Count(p.Log.String(), "will be tried again"), 3)
	Equal(t, "failed hotels", s.FailedHotels(), IDs(6, 10))
	Equal(t, "stage", s.Failures()[0].Stage, compensation.Partition)
	Equal(t, "events", slices.Sorted(strings.Lines(events.String())), []string{"partition_failed 2 true\n", "run_stopped 0 false\n"})

	s.Run(ledger.Succeeded, Replay())
	Equal(t, "failed hotels", s.FailedHotels(), nil)
	s.InStep()
}

func TestAFailedPartitionsGoneHotelsAreCompensatedAndNotRemoved(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	s.Config.Partitions, s.Config.Fetchers, s.Config.Writers, s.Config.BatchSize = 2, 1, 1, 1
	s.Answer(func(call simulator.Call) bool { return call.HotelID != "" && call.HotelID <= "H0000012" }, notFound)
	refuseOutcomes(s, `new.partition = 1 AND new.outcomes ~ 'u'`)
	Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 30, Unchanged: 15, Failed: 15})
	Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 15))
	s.InStep()
}

func TestATaskThatCannotBeClaimedIsReported(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	s.Config.Partitions = 4
	refuseClaim := func(number int) {
		s.Exec(fmt.Sprintf(`CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
			CREATE OR REPLACE TRIGGER refuse BEFORE UPDATE ON public_sync.tasks FOR EACH ROW
				WHEN (new.number = %d AND new.state = 'running') EXECUTE FUNCTION refuse()`, number))
	}
	refuseClaim(0)
	p := s.Start(Sync())
	p.AwaitLog("bad block")
	Contains(t, p.Ends(ledger.Paused).Message, "claim the task", "bad block")

	refuseClaim(2)
	Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 20, Written: 15, Failed: 5})
	Contains(t, s.Failures()[0].Error, "claim the task", "bad block")
}
