package mixtest

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/runtest"
)

// world is one seed's site and supplier, with the model of what the site should hold.
type world struct {
	t         *testing.T
	dir       string
	site      *runtest.Site
	layout    layout
	catalogue *catalogue
	growth    growth
	// languages are the further ones in use.
	languages []string
	lastNight *night

	model    *model
	absences absences
	held     holds
	ids      rowIDs
	followed followed

	properties     propertyModel
	propertyCursor string

	stepNumber int
	story      []string
}

// newWorld gives any six seeds in a row both layouts in all three write modes.
func newWorld(t *testing.T, seed int) *world {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	w := &world{
		t: t, dir: t.TempDir(), site: runtest.NewSite(t, simulator.Options{}), catalogue: newCatalogue(random),
		properties: newPropertyModel(), held: holds{}, ids: rowIDs{of: map[serial]string{}, used: map[string]bool{}},
	}
	config := &w.site.Config
	config.Mode = runtest.Modes[seed%len(runtest.Modes)]
	if seed%4 >= 2 {
		config.Suppliers = 5 // with their small pools and buffers
	}
	config.BatchSize, config.Fetchers, config.Partitions = 3+random.IntN(hotelCount), 4, 1+random.IntN(2)
	config.FailureBudget = 10 * hotelCount

	isShop := seed%2 == 1
	if isShop {
		w.setUpShop()
	} else {
		w.setUpNine(random)
	}
	w.addUserColumns(random)
	w.site.Exec(fmt.Sprintf(`ALTER TABLE %s ADD CHECK (%s <> '%s')`, w.layout.main.name, w.layout.main.translated, refusedName))
	w.model = &model{tables: w.layout.tables, rows: map[serial]row{}}
	if isShop {
		w.expectOtherSupplier()
	}
	w.languages = pick(random, languageSettings)
	return w
}

// migrate has all languages on, so that the tables of translations exist and can take the user's columns.
func (w *world) migrate() {
	w.languages = furtherLanguages
	config := w.site.Config
	config.Profile = w.profile(source{Calls: true})
	config.Log = quietLog()
	engine, err := run.Open(w.t.Context(), config)
	w.must(err)
	defer engine.Close()
	w.must(engine.Schema.Migrate(w.t.Context()))
}

// finish carries a run to its end, and returns its id.
func (w *world) finish(site *runtest.Site, request run.Request, mayBePartial bool) int64 {
	w.t.Helper()
	w.must(site.Start(request).Wait())
	result := site.Report(int64(site.Number(`SELECT max(id) FROM public_sync.runs`)))
	w.say("that was run %d", result.RunID)
	if result.Status != ledger.Succeeded && (result.Status != ledger.Partial || !mayBePartial) {
		w.t.Fatalf("run %d is %s: %+v %s\n%+v", result.RunID, result.Status, result.Counts(), result.Message, site.Failures())
	}
	return result.RunID
}

// say adds to the story that a failure prints.
func (w *world) say(format string, args ...any) {
	w.story = append(w.story, fmt.Sprintf("step %d: ", w.stepNumber)+fmt.Sprintf(format, args...))
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func quietLog() *logrus.Logger {
	log := logrus.New()
	log.SetOutput(io.Discard)
	return log
}
