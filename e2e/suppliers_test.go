package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

// namedSupplier is a simulator that keeps the address and headers of every request.
type namedSupplier struct {
	*simulator.Simulator
	name, key string
	seen      Transcript
}

// addSupplier puts one more into the site's HOTELSYNC_SUPPLIERS.
func (s *site) addSupplier(name string, options simulator.Options) *namedSupplier {
	options.APIKey = "key-of-" + name
	supplier := &namedSupplier{Simulator: simulator.New(options), name: name, key: options.APIKey}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(&supplier.seen, r.URL, r.Header)
		supplier.ServeHTTP(w, r)
	}))
	s.T.Cleanup(server.Close)
	prefix := strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	s.settings["SUPPLIERS"] += "," + name
	s.settings[prefix+"_SUPPLIER"], s.settings[prefix+"_UPSTREAM_URL"], s.settings[prefix+"_API_KEY"] = "reference", server.URL, supplier.key
	return supplier
}

func (s *site) wantInStep(supplier *namedSupplier, schema string) {
	s.T.Helper()
	if err := simcheck.Compare(s.T.Context(), s.settings["DATABASE_URL"], schema, supplier.Simulator); err != nil {
		s.T.Errorf("%s: %v", supplier.name, err)
	}
}

func TestSuppliersSyncSideBySideEachWithItsOwnKey(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1}) // its plain address and key stay set
	good := s.addSupplier("good-one", simulator.Options{Hotels: 30, Seed: 1})
	refusing := s.addSupplier("refusing", simulator.Options{Hotels: 10, Seed: 2})
	refusing.Update(func(o *simulator.Options) { o.APIKey = "another" })
	keyless := s.addSupplier("keyless", simulator.Options{Hotels: 10, Seed: 3})
	delete(s.settings, "KEYLESS_API_KEY")
	slow := s.addSupplier("slow", simulator.Options{Hotels: 40, Seed: 4})

	night := s.with("SLOW_RATE=0.1").spawn("sync")
	night.awaitLog(`"msg":"run ended"`)
	night.awaitLog("refused the API key")
	s.wantInStep(good, "good_one")
	night.signal(syscall.SIGTERM)
	type outcome struct{ Status, Message, Error string }
	got := printed[struct{ Suppliers map[string]outcome }](night.exits(2)).Suppliers
	if got["good-one"].Status != "succeeded" || got["slow"].Status == "succeeded" || !strings.Contains(got["refusing"].Message, "HOTELSYNC_REFUSING_API_KEY") ||
		!strings.Contains(got["keyless"].Error, "HOTELSYNC_KEYLESS_API_KEY: not set") {
		t.Errorf("got %+v", got)
	}
	night.awaitLog("HOTELSYNC_API_KEY is ignored")

	if r := s.command(0, "sync", "--supplier", "slow"); r.Written != 40 {
		t.Errorf("for one supplier, got %+v", r)
	}
	s.wantInStep(slow, "slow")
	for _, supplier := range []*namedSupplier{good, refusing, slow} {
		seen := supplier.seen.String()
		if others := strings.ReplaceAll(seen, supplier.key, ""); others == seen || strings.Contains(others, "key-of-") || strings.Contains(others, APIKey) {
			t.Errorf("%s did not see its own key alone:\n%s", supplier.name, seen)
		}
	}
	if keyless.seen.String() != "" || s.Sim.Stats() != (simulator.Stats{}) {
		t.Errorf("calls went astray: %s%+v", keyless.seen.String(), s.Sim.Stats())
	}
}

func TestServeGoesOnWithoutASupplierAndTakesItUpLater(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1})
	early, late := s.addSupplier("early", simulator.Options{Hotels: 20, Seed: 1}), s.addSupplier("late", simulator.Options{Hotels: 20, Seed: 2})
	s.settings["SUPPLIERS"] += ",unset"
	conn, err := pgx.Connect(t.Context(), s.settings["DATABASE_URL"])
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	exec := func(sql string) {
		if _, err := conn.Exec(t.Context(), sql); err != nil {
			t.Fatal(err)
		}
	}
	exec(`CREATE SCHEMA late; CREATE TABLE late.hotels (in_the_way int)`)

	server := s.with("LISTEN=127.0.0.1:0", "SCHEDULE=@every 2s").spawn("serve")
	server.awaitLog("serving the dashboard")
	server.awaitLog("cannot work for this supplier")
	address := regexp.MustCompile(`"address":"(.*?)"`).FindStringSubmatch(server.stderr.String())[1]
	synced := func(supplier *namedSupplier) {
		s.Await(supplier.name+" to be synced", func() bool {
			return strings.Contains(get(t, address+"/suppliers/"+supplier.name+"/api/runs"), `"succeeded"`)
		})
		s.wantInStep(supplier, supplier.name)
	}
	synced(early)
	for name, why := range map[string]string{"unset": "HOTELSYNC_UNSET_SUPPLIER", "late": "HOTELSYNC_LATE_SCHEMA"} {
		for _, path := range []string{"/api/suppliers", "/suppliers/" + name + "/api/runs"} {
			if reply := get(t, address+path); !strings.Contains(reply, why) {
				t.Errorf("%s does not say why %s is out: %s", path, name, reply)
			}
		}
	}
	exec(`DROP TABLE late.hotels`)
	synced(late)
	server.signal(syscall.SIGTERM)
	server.exits(2)
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
