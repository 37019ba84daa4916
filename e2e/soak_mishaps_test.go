//go:build soak

package e2e

import (
	"slices"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

// spell is how long a passing trouble lasts.
const spell = 3 * time.Second

type mishap struct {
	name   string
	strike func()
}

// mishaps come in the seed's order.
func (k *soak) mishaps() []mishap {
	mishaps := []mishap{
		{"a worker is killed", func() { k.replaceWorker(syscall.SIGKILL) }},
		{"a worker is stopped", func() { k.replaceWorker(syscall.SIGTERM) }},
		{"sync is killed", func() { k.restartSync(syscall.SIGKILL) }},
		{"sync is stopped", func() { k.restartSync(syscall.SIGTERM) }},
		{"the supplier is down", k.supplierSpell(func(o *simulator.Options) { o.Outage = simulator.AllEndpoints })},
		{"the second call is down", k.supplierSpell(func(o *simulator.Options) { o.Outage, o.OutageFault = simulator.Content, simulator.Disconnect })},
		{"the quota shrinks", k.supplierSpell(func(o *simulator.Options) { o.Quota = float64(k.rate) / 3 })},
		{"a table is locked", k.lockTable},
		{"the database crashes", k.crashDatabase},
		{"open connections go silent", k.network.Silence},
		{"a failover loses the last writes", func() { k.failOverAfter(k.awaitSettling) }},
		oneOf(k,
			mishap{"the key is refused", func() { k.pauseByKey(); k.startSync() }},
			mishap{"the key is refused, and a failover undoes the pause", func() { k.failOverAfter(k.pauseByKey) }},
		),
		oneOf(k,
			mishap{"the server is read-only", k.readOnlySpell("SYSTEM", `SELECT pg_reload_conf()`)},
			mishap{"new connections are read-only", k.readOnlySpell("DATABASE postgres",
				`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`,
			)},
		),
	}
	k.random.Shuffle(len(mishaps), func(i, j int) { mishaps[i], mishaps[j] = mishaps[j], mishaps[i] })
	freeze := k.random.IntN(len(mishaps))
	mishaps = slices.Insert(mishaps, freeze, mishap{"a worker freezes", func() { k.replaceWorker(syscall.SIGSTOP) }})
	return slices.Insert(mishaps, freeze+1+k.random.IntN(len(mishaps)-freeze), mishap{"the frozen worker wakes", k.wakeWorkers})
}

// replaceWorker spares the first worker, which has to outlive every mishap.
func (k *soak) replaceWorker(signal syscall.Signal) {
	k.workers[len(k.workers)-1].signal(signal)
	k.workers = append(k.workers, k.spawnWorker())
}

func (k *soak) wakeWorkers() {
	for _, worker := range k.workers {
		worker.signal(syscall.SIGCONT)
	}
}

func (k *soak) restartSync(signal syscall.Signal) {
	k.sync.signal(signal)
	k.sync.wait()
	k.startSync()
}

func (k *soak) supplierSpell(trouble func(*simulator.Options)) func() {
	return func() {
		before := k.Sim.Options()
		k.Sim.Update(trouble)
		time.Sleep(spell)
		k.Sim.Update(func(o *simulator.Options) { *o = before })
	}
}

func (k *soak) pauseByKey() {
	k.Sim.Update(func(o *simulator.Options) { o.APIKey = "another" })
	k.sync.wait()
	k.Sim.Update(func(o *simulator.Options) { o.APIKey = APIKey })
}

func (k *soak) lockTable() {
	unlock := k.Begin(`LOCK ` + oneOf(k, Nine...))
	time.Sleep(2 * spell) // past the lock timeout
	unlock()
}

func (k *soak) crashDatabase() {
	k.must(k.server.Restart(k.T.Context()))
	k.DB.Reset()
}

// failOverAfter makes the database forget whatever happens during lost. If that ended sync, another takes its place.
func (k *soak) failOverAfter(lost func()) {
	k.must(k.server.Backup(k.T.Context()))
	lost()
	k.must(k.server.FailOver(k.T.Context()))
	k.DB.Reset()
	if k.sync.hasEnded() {
		k.startSync()
	}
}

// awaitSettling waits until there is something to lose.
func (k *soak) awaitSettling() {
	before, _ := k.progress()
	k.Await("more hotels to be settled", func() bool {
		settled, _ := k.progress()
		return settled > before || k.sync.hasEnded()
	})
}

// readOnlySpell alters the default of the server or the database, and runs spread to make it reach the clients.
// At the end nothing is done to the connections, so those that took the database's default keep it.
func (k *soak) readOnlySpell(altered, spread string) func() {
	return func() {
		ctx := k.T.Context()
		admin, err := pgx.Connect(ctx, k.URL+"&default_transaction_read_only=off")
		k.must(err)
		defer admin.Close(ctx)
		exec := func(sql string) {
			_, err := admin.Exec(ctx, sql)
			k.must(err)
		}
		exec(`ALTER ` + altered + ` SET default_transaction_read_only = on`)
		exec(spread)
		time.Sleep(spell)
		exec(`ALTER ` + altered + ` RESET default_transaction_read_only`)
		exec(`SELECT pg_reload_conf()`)
		k.DB.Reset()
	}
}

func (k *soak) must(err error) {
	k.T.Helper()
	if err != nil {
		k.T.Fatal(err)
	}
}
