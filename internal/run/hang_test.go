package run_test

import (
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	. "hotelsync/internal/testkit/runtest"
)

func TestAfterAFailoverTheRunRedoesWhatWasLost(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t)
	s := NewSiteAt(t, server.URL(), simulator.Options{Hotels: 60})
	s.Config.Fetchers, s.Config.BatchSize, s.Config.Partitions = 1, 5, 6
	release := s.HoldAfter(20)
	p := s.Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.tasks HAVING sum(settled) = 10`)
	if err := server.Backup(t.Context()); err != nil {
		t.Fatal(err)
	}
	// The backup lacks a whole partition, and a batch that is written and not yet settled.
	releaseSome := s.HoldAfter(19)
	release()
	s.AwaitRow(`SELECT FROM public_sync.tasks HAVING sum(settled) = 20`)
	s.Begin(`LOCK public_sync.chunks IN EXCLUSIVE MODE`)
	releaseSome()
	s.AwaitRow(`SELECT FROM pg_stat_activity WHERE wait_event = 'relation' AND query LIKE '%chunks%'`)
	if err := server.FailOver(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.DB.Reset()
	Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: 60, Written: 60})
	s.InStep()
}

func TestARunCarriesOnAfterItsConnectionsGoSilent(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	unlock := s.Begin(`LOCK public_sync.change_log IN SHARE MODE`)
	p := s.Fragile().Start(Sync())
	s.AwaitBlockedWrite()
	p.Network.Silence()
	unlock()
	Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: 20, Written: 20})
	s.InStep()
}

func TestAnyOtherHangIsNamedAndPausesTheRunAtThePatience(t *testing.T) {
	t.Parallel()
	for waitsFor, hang := range map[string]string{
		"the database": `CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(600); RETURN NULL; END $$;
			CREATE TRIGGER hang AFTER INSERT ON hotels EXECUTE FUNCTION hang()`,
		"a worker to take its next task": `INSERT INTO public_sync.river_queue (name, paused_at, updated_at) VALUES ('run_1', now(), now())`,
	} {
		t.Run(waitsFor, func(t *testing.T) {
			s := NewSite(t, simulator.Options{Hotels: 5})
			s.ShortenLeases()
			s.Exec(hang)
			p := s.With(func(c *run.Config) { c.Supplier.Patience = 2 * time.Second }).Start(Sync())
			Contains(t, p.Ends(ledger.Paused).Message, "HOTELSYNC_PATIENCE", "waiting for "+waitsFor)
			Contains(t, p.Log.String(), "s: waiting for "+waitsFor)
		})
	}
}
