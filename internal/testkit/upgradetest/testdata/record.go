// Command record plays histories with a released program. For each it writes the database
// (NAME.sql) and what the release reports of it (NAME.json). record.sh builds it in the released tree.
package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"

	"hotelsync/compensation"
	"hotelsync/internal/demo/localpg"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/run"
)

var (
	ctx = context.Background()
	id  = simulator.ID
)

func main() {
	server := must(localpg.Start(ctx, localpg.Options{}))
	defer server.Stop()
	switch release := os.Args[3]; release {
	case "99d01fb":
		record(server, "killed_table", "table", 20, killedSync)
		record(server, "killed_swap", "swap", 20, killedSync)
		record(server, "paused", "table", 10, pausedRuns)
	case "a8cad19":
		record(server, "bad_night", "table", 3, badNight)
		record(server, "bad_shop_night", "table", 3, badShopNight)
		record(server, "corrected_scope", "table", 2, correctedScope)
		record(server, "swap_half_kept", "swap", 4, swapHalfKept)
	default:
		log.Fatalf("there are no histories for %s", release)
	}
}

// killedSync leaves runs 1 to 3 ended, and run 4 killed in the third of its four partitions.
func killedSync(s *site) {
	s.run(0, "sync")
	s.nextNight()
	s.sim.Mark(simulator.Gone, id(5))
	s.sim.Mark(simulator.Broken, id(17), id(18))
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, id(17), id(18))
	s.nextNight()
	s.run(3, "verify", id(5), s.sim.Changed()[0], s.sim.Changed()[1])

	s.sim.Mark(simulator.Gone, id(2))
	s.sim.Intercept(func(_ http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if call.HotelID >= id(13) {
			<-r.Context().Done()
		}
		return false
	})
	sync := s.command("sync")
	check(sync.Start())
	for len(s.settled()[4]) < 10 {
		time.Sleep(100 * time.Millisecond)
	}
	time.Sleep(3 * time.Second) // for the last batch
	check(sync.Process.Kill())
	_ = sync.Wait()
	time.Sleep(11 * time.Second) // until the dead worker no longer counts as live
}

// pausedRuns leaves run 2 with open failures, and runs 3 to 8 paused.
func pausedRuns(s *site) {
	s.run(0, "sync")
	s.nextNight()
	s.sim.Mark(simulator.Broken, id(2), id(4), id(6), id(8))
	s.run(3, "sync")
	s.sim.Mark(simulator.Unmarked, id(2), id(4), id(6), id(8))
	s.nextNight()

	s.pause(3, "sync")
	s.pause(3, "sync", "--since", "72h")
	s.pause(3, "sync", "--since", "2020-01-31")
	s.pause(7, "sync", id(3), id(7), id(9))
	s.pause(6, "replay", "--stage", "fetch", "--search", "h00", id(4), id(6))
	s.pause(9, "verify", id(1), id(9))
}

// site is a database and its supplier.
type site struct {
	sim         *simulator.Simulator
	conn        *pgx.Conn
	environment []string
	before      []string // the rows that an undo is to give back
}

func (s *site) nextNight() { s.sim.Update(func(o *simulator.Options) { o.Night++ }) }

func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[1], args...)
	cmd.Env = s.environment
	return cmd
}

func (s *site) run(wantExit int, args ...string) {
	cmd := s.command(args...)
	if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != wantExit {
		log.Fatalf("%v: %v, want exit code %d\n%s", args, err, wantExit, output)
	}
}

// pause has the supplier withdraw the key when the command reaches a hotel.
func (s *site) pause(atHotel int, args ...string) {
	s.sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) bool {
		if call.HotelID == id(atHotel) {
			time.Sleep(time.Second) // for the hotels before it
			s.sim.Update(func(o *simulator.Options) { o.APIKey = "another" })
		}
		return false
	})
	s.run(1, args...)
	s.sim.Intercept(nil)
	s.sim.Update(func(o *simulator.Options) { o.APIKey = "" })
}

// settled returns the hotels that each unfinished run is done with.
func (s *site) settled() (ids map[int64][]string) {
	check(s.conn.QueryRow(ctx, `
		SELECT jsonb_object_agg(run_id, ids) FROM (
			SELECT run_id, array_agg(hotel_id ORDER BY hotel_id) AS ids
			FROM public_sync.outcomes JOIN public_sync.runs ON id = run_id
			WHERE outcome <> '.' AND status IN ('running', 'paused') GROUP BY run_id) AS settled`).Scan(&ids))
	return ids
}

// notSQL matches comments, empty lines and psql's commands.
var notSQL = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|)\n`)

func record(server *localpg.Server, name, mode string, hotels int, history func(*site)) {
	url := must(server.CreateDatabase(ctx, name))
	s := &site{sim: simulator.New(simulator.Options{Hotels: hotels, ChurnPercent: 50}), conn: must(pgx.Connect(ctx, url))}
	supplier := httptest.NewServer(s.sim)
	defer supplier.Close()
	s.environment = []string{
		"HOTELSYNC_DATABASE_URL=" + url, "HOTELSYNC_UPSTREAM_URL=" + supplier.URL, "HOTELSYNC_API_KEY=key",
		"HOTELSYNC_WRITE_MODE=" + mode, "HOTELSYNC_RATE=1000", "HOTELSYNC_RETRY_WAIT=10ms",
		"HOTELSYNC_PARTITIONS=4", "HOTELSYNC_BATCH_SIZE=1", "HOTELSYNC_FETCHERS=1",
	}
	history(s)

	engine := must(run.Open(ctx, run.Config{DatabaseURL: url, Schema: "public", Log: logrus.New()}))
	defer engine.Close()
	runs := must(engine.Recent(ctx, 100))
	var changes []run.Change
	check(engine.ChangesAfter(ctx, 0, func(c run.Change) error { changes = append(changes, c); return nil }))
	facts := must(json.MarshalIndent(map[string]any{
		"recorded_at": time.Now().UTC(),
		"mode":        mode,
		"supplier":    map[string]any{"Hotels": hotels, "ChurnPercent": 50, "Night": s.sim.Options().Night},
		"gone":        s.sim.Dropped(),
		"settled":     s.settled(),
		"before":      s.before,
		"reported": map[string]any{
			"runs":     runs,
			"failures": must(engine.Failures().List(ctx, compensation.Filter{}, 0, 100)),
			"changes":  changes,
			"findings": must(engine.Findings(ctx, min(3, runs[0].RunID))),
		},
	}, "", "\t"))
	dump := must(exec.Command("pg_dump", "--no-owner", "--rows-per-insert=1000", url).Output())

	// Workers are named after the machine that made the recording.
	anonymous := strings.NewReplacer(must(os.Hostname())+":", "host:")
	for file, content := range map[string][]byte{name + ".json": append(facts, '\n'), name + ".sql": notSQL.ReplaceAll(dump, nil)} {
		check(os.WriteFile(filepath.Join(os.Args[2], file), []byte(anonymous.Replace(string(content))), 0o644))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
