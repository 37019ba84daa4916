//go:build soak

package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/localpg"
	"hotelsync/internal/pgtest"
	. "hotelsync/internal/runtest"
	"hotelsync/internal/simulator"
)

// soak is a site where everything goes wrong. The seed fixes what goes wrong and
// in which order; the moments still depend on the machine.
type soak struct {
	*site
	random  *rand.Rand
	server  *localpg.Server
	hotels  int
	sync    *process
	workers []*process
}

func TestSoak(t *testing.T) {
	seed, hotels := fromEnvironment(t, "SOAK_SEED", int(time.Now().Unix())), fromEnvironment(t, "SOAK_HOTELS", 20_000)
	t.Logf("SOAK_SEED=%d SOAK_HOTELS=%d", seed, hotels)
	k := &soak{random: rand.New(rand.NewPCG(uint64(seed), 0)), server: pgtest.Private(t), hotels: hotels}
	k.site = newSiteAt(t, k.server.URL(), simulator.Options{
		Hotels: hotels, Seed: uint64(seed), Latency: 110 * time.Millisecond, ChurnPercent: 30, DropPerNight: hotels / 100, AddPerNight: hotels / 100,
	}).with(fmt.Sprint("RATE=", min(hotels/8, 2500)), "REQUEST_TIMEOUT=3s", "FAILURE_BUDGET="+fmt.Sprint(hotels))
	k.showLog = logsToFile(t)
	modes := []string{"table", "atomic", "swap"}
	k.random.Shuffle(len(modes), func(i, j int) { modes[i], modes[j] = modes[j], modes[i] })
	for _, mode := range modes {
		k.site = k.with("WRITE_MODE=" + mode)
		k.badNight()
		k.badListing()
		k.NextNight()
	}
}

// logsToFile keeps the logs of dozens of processes from burying the reason for a failure.
func logsToFile(t *testing.T) func(args []string, log string) {
	var logs bytes.Buffer
	t.Cleanup(func() {
		if logs.Len() == 0 {
			return
		}
		file, err := os.CreateTemp("", "hotelsync-soak-*.log")
		if err != nil {
			t.Fatal(err)
		}
		_, err = logs.WriteTo(file)
		if err := errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
		t.Log("the processes' logs are in", file.Name())
	})
	return func(args []string, log string) { fmt.Fprintf(&logs, "log of hotelsync %v:\n%s", args, log) }
}

func fromEnvironment(t *testing.T, name string, otherwise int) int {
	number, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(otherwise)))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return number
}

func (k *soak) badNight() {
	odd := k.pickHotels()
	k.Sim.Update(func(o *simulator.Options) {
		o.ErrorPercent, o.FaultPercent, o.BrokenPercent, o.StallFor = 1, 1, 0.5, time.Second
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

	k.sync, k.workers = k.spawn("sync"), []*process{k.spawn("worker"), k.spawn("worker")}
	mishaps := k.mishaps()
	k.random.Shuffle(len(mishaps), func(i, j int) { mishaps[i], mishaps[j] = mishaps[j], mishaps[i] })
	for _, mishap := range mishaps {
		due := k.Sim.Stats().HotelCalls + 1 + k.random.IntN(2*k.hotels/len(mishaps))
		k.Await("the run to go on", func() bool { return k.Sim.Stats().HotelCalls >= due || k.sync.hasEnded() })
		if k.sync.hasEnded() {
			break
		}
		k.T.Log(k.settings["WRITE_MODE"], "mode:", mishap.name)
		mishap.strike()
	}
	night := k.sync.report(3)
	k.T.Logf("run %d: %+v", night.RunID, night.Counts)
	failed := k.FailedHotels()
	Equal(k.T, "failed hotels", night.Failed, len(failed))
	k.InStep(append(failed, odd[0])...)
	if expected := len(k.Sim.Broken()) + 1; len(failed) > 2*expected+10 {
		k.T.Errorf("%d hotels went to compensation, and only %d were at fault", len(failed), expected)
	}

	k.Sim.Update(func(o *simulator.Options) { o.ErrorPercent, o.FaultPercent, o.BrokenPercent = 0, 0, 0 })
	k.Sim.Mark(simulator.Unmarked, odd[0])
	k.Sim.Edit(nil, odd[1])
	k.command(0, "replay")
	k.command(0, "sync", odd[0]) // on the first night nothing knows of it
	Equal(k.T, "open entries", k.FailedHotels(), nil)
	k.InStep()
	for _, worker := range k.workers {
		worker.signal(syscall.SIGCONT)
		worker.kill()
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

type mishap struct {
	name   string
	strike func()
}

func (k *soak) mishaps() []mishap {
	during := func(trouble func(*simulator.Options)) func() {
		return func() {
			before := k.Sim.Options()
			k.Sim.Update(trouble)
			time.Sleep(3 * time.Second)
			k.Sim.Update(func(o *simulator.Options) { *o = before })
		}
	}
	replaceWorker := func(signal syscall.Signal) func() {
		return func() {
			k.workers[len(k.workers)-1].signal(signal)
			k.workers = append(k.workers, k.spawn("worker"))
		}
	}
	restartSync := func(signal syscall.Signal) func() {
		return func() {
			k.sync.signal(signal)
			k.sync.wait()
			k.sync = k.spawn("sync")
		}
	}
	return []mishap{
		{"a worker is killed", replaceWorker(syscall.SIGKILL)},
		{"a worker is stopped", replaceWorker(syscall.SIGTERM)},
		{"a worker freezes", replaceWorker(syscall.SIGSTOP)},
		{"frozen workers wake", func() {
			for _, worker := range k.workers {
				worker.signal(syscall.SIGCONT)
			}
		}},
		{"sync is killed", restartSync(syscall.SIGKILL)},
		{"sync is stopped", restartSync(syscall.SIGTERM)},
		{"the supplier is down", during(func(o *simulator.Options) { o.Outage = simulator.AllEndpoints })},
		{"the second call is down", during(func(o *simulator.Options) { o.Outage, o.OutageFault = simulator.Content, simulator.Disconnect })},
		{"the quota shrinks", during(func(o *simulator.Options) { o.Quota = 100 })},
		{"the key is refused", func() {
			k.Sim.Update(func(o *simulator.Options) { o.APIKey = "another" })
			k.sync.wait()
			k.Sim.Update(func(o *simulator.Options) { o.APIKey = APIKey })
			k.sync = k.spawn("sync")
		}},
		{"a table is locked", func() {
			k.DB.Reset()
			unlock := k.Begin(`LOCK ` + Nine[k.random.IntN(len(Nine))])
			time.Sleep(6 * time.Second)
			unlock()
		}},
		{"the database crashes", func() {
			k.sync.awaitLog(`"run_id"`) // at its start, a process does not wait for the database
			if err := k.server.Restart(k.T.Context()); err != nil {
				k.T.Fatal(err)
			}
			k.DB.Reset()
		}},
	}
}

func (k *soak) badListing() {
	listings := []string{"<html>busy</html>", Page(IDs(1, 10), `"missing"`), Page(IDs(1, 10), `"again"`)}
	listing := listings[k.random.IntN(len(listings))]
	k.ListPages(map[string]string{"": listing, "again": listing})
	Equal(k.T, "status after a bad listing", k.command(1, "sync").Status, "failed")
	k.Sim.Intercept(nil)
	k.InStep()
}
