//go:build soak

package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/localpg"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// secondsOfCalls is how long the rate makes a night last at any size, which leaves room for every mishap.
const secondsOfCalls = 33

// soak is a site where everything goes wrong. The seed and the mode fix what goes
// wrong and in which order; the moments still depend on the machine.
type soak struct {
	*site
	random       *rand.Rand
	server       *localpg.Server
	network      *pgtest.Proxy
	hotels, rate int
	sync         *process
	workers      []*process
	struck       []string
}

func newSoak(t *testing.T, seed uint64, mode store.Mode, hotels int) *soak {
	// A small server is quicker to start, back up and connect to.
	server, err := localpg.Start(t.Context(), localpg.Options{Settings: map[string]string{
		"shared_buffers": "16MB", "max_connections": "150", "wal_init_zero": "off",
	}})
	if err != nil {
		t.Fatal(err)
	}
	k := &soak{
		random: rand.New(rand.NewPCG(seed, uint64(slices.Index(Modes, mode)))),
		server: server, hotels: hotels, rate: max(2, 2*hotels/secondsOfCalls),
	}
	t.Cleanup(func() {
		if err := server.Stop(); err != nil {
			t.Error(err)
		}
	})
	k.network = pgtest.NewProxy(t, k.server.URL())
	k.site = newSiteAt(t, k.server.URL(), simulator.Options{
		Hotels: hotels, Seed: seed, ChurnPercent: 30, DropPerNight: hotels / 100, AddPerNight: hotels / 100,
	}).with("DATABASE_URL="+k.network.URL(), "WRITE_MODE="+string(mode), "REQUEST_TIMEOUT=3s", fmt.Sprint("FAILURE_BUDGET=", hotels))
	k.showLog = logsToFile(t)
	t.Cleanup(func() { t.Log("mishaps:", strings.Join(k.struck, "; ")) })
	return k
}

func oneOf[T any](k *soak, choices ...T) T { return choices[k.random.IntN(len(choices))] }

// endure goes through bad nights until every mishap has struck in the middle of a run. One is usually enough.
func (k *soak) endure() {
	if startsEmpty := k.random.IntN(4) == 0; !startsEmpty {
		k.command(0, "sync")
		k.NextNight()
	}
	for mishaps := k.badNight(k.mishaps()); len(mishaps) > 0; mishaps = k.badNight(mishaps) {
		k.T.Logf("the run ended before %d mishaps, which get another night", len(mishaps))
		k.NextNight()
	}
	k.badListing()
}

// badNight returns the mishaps that the run did not last for.
func (k *soak) badNight(mishaps []mishap) (left []mishap) {
	unlisted, mend := k.spoilSupplier()
	calm := k.site
	k.site = k.with(fmt.Sprint("RATE=", k.rate), "PARTITIONS="+oneOf(k, "auto", "12", "24"))
	undoesEnd := k.random.IntN(4) == 0
	k.workers = []*process{k.spawnWorker(), k.spawnWorker()}
	k.startSync()
	left = k.strike(mishaps)
	if len(left) == len(mishaps) {
		k.T.Fatal("the run ended before any mishap")
	}
	if undoesEnd {
		k.T.Log("a failover undoes the end of the run")
		k.Await("the last tenth of the run", func() bool {
			time.Sleep(200 * time.Millisecond) // asking more often would cost as much as the run
			settled, planned := k.progress()
			return 10*settled >= 9*planned || k.sync.hasEnded()
		})
		k.failOverAfter(func() { k.sync.exits(3) })
	}

	night := k.sync.report(3)
	k.T.Logf("run %d: %+v", night.RunID, night.Counts)
	failed := k.FailedHotels()
	Equal(k.T, "failed hotels", night.Failed, len(failed))
	k.InStep(append(failed, unlisted)...)
	if expected := len(k.Sim.Broken()) + 1; len(failed) > 2*expected+10 {
		k.T.Errorf("%d hotels went to compensation, and only %d were at fault", len(failed), expected)
	}

	mend()
	k.site = calm
	k.command(0, "replay")
	k.command(0, "sync", unlisted) // on the first night nothing knows of it
	Equal(k.T, "open entries", k.FailedHotels(), nil)
	k.InStep()
	if k.workers[0].hasEnded() || k.workers[len(k.workers)-1].hasEnded() {
		k.T.Error("a worker ended without being told to")
	}
	for _, worker := range k.workers {
		worker.kill()
	}
	return left
}

// strike aims the mishaps at the first half of the calls, as those that take time push the others back.
func (k *soak) strike(mishaps []mishap) (left []mishap) {
	for i, mishap := range mishaps {
		due := max(k.Sim.Stats().HotelCalls+1, (i*k.hotels+k.random.IntN(k.hotels))/len(mishaps))
		k.Await("the run to go on", func() bool { return k.Sim.Stats().HotelCalls >= due || k.sync.hasEnded() })
		if settled, planned := k.progress(); k.sync.hasEnded() || settled == planned {
			return mishaps[i:]
		}
		k.struck = append(k.struck, mishap.name)
		mishap.strike()
	}
	return nil
}

// progress counts the hotels of the latest run.
func (k *soak) progress() (settled, planned int) {
	k.must(k.DB.QueryRow(k.T.Context(), `
		SELECT sum(settled), sum(size) FROM public_sync.tasks WHERE run_id = (SELECT max(id) FROM public_sync.runs)`).Scan(&settled, &planned))
	return settled, planned
}

// startSync waits until the process has its run, because at its start it does not wait for the database.
func (k *soak) startSync() {
	k.sync = k.spawn("sync")
	k.sync.awaitLog(`"run_id"`)
}

// spoilSupplier makes the supplier slow and flaky, and three of its hotels odd.
func (k *soak) spoilSupplier() (unlisted string, mend func()) {
	odd := k.pickHotels()
	k.Sim.Update(func(o *simulator.Options) {
		o.Latency, o.ErrorPercent, o.FaultPercent, o.BrokenPercent, o.StallFor = 110*time.Millisecond, 1, 1, 0.5, time.Second
		o.Faults = []simulator.Fault{simulator.Disconnect, simulator.Cut, simulator.Stalled, simulator.HTMLPage, simulator.ErrorDocument}
	})
	k.Sim.Mark(simulator.Unlisted, odd[0])
	k.Sim.Edit(func(h *simulator.Hotel) { h.Rooms = []simulator.Room{{ID: Unindexable}} }, odd[1])
	k.Sim.Edit(func(h *simulator.Hotel) { h.Name, h.Stars, h.Rooms = "ODD", new(4.25), nil }, odd[2])
	k.Answer(func(call simulator.Call) bool { return call.HotelID == odd[2] }, func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		status, body := k.Sim.Reply(call)
		w.WriteHeader(status)
		_, _ = w.Write(bytes.Replace(bytes.Replace(body, []byte("ODD"), []byte(`O\u0000DD`), 1), []byte(`"stars":4.25`), []byte(`"stars":"4.25"`), 1))
	})
	return odd[0], func() {
		k.Sim.Update(func(o *simulator.Options) { o.Latency, o.ErrorPercent, o.FaultPercent, o.BrokenPercent = 0, 0, 0, 0 })
		k.Sim.Mark(simulator.Unmarked, odd[0])
		k.Sim.Edit(nil, odd[1])
	}
}

// pickHotels gives three different hotels that exist.
func (k *soak) pickHotels() (picked []string) {
	for len(picked) < 3 {
		id := simulator.ID(1 + k.random.IntN(k.hotels))
		if _, exists := k.Sim.Hotel(id); exists && !slices.Contains(picked, id) {
			picked = append(picked, id)
		}
	}
	return picked
}

func (k *soak) badListing() {
	listing := oneOf(k, "<html>busy</html>", Page(IDs(1, 10), `"missing"`), Page(IDs(1, 10), `"again"`))
	k.ListPages(map[string]string{"": listing, "again": listing})
	Equal(k.T, "status after a bad listing", k.command(1, "sync").Status, "failed")
	k.Sim.Intercept(nil)
	k.InStep()
}
