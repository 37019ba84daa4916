package webhook

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	logtest "github.com/sirupsen/logrus/hooks/test"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
	"hotelsync/upstream"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const secretPath = "/services/T000/secret"

func listen(t *testing.T, handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + secretPath
}

// receive passes on the messages that accept lets through.
func receive(t *testing.T, accept func(http.ResponseWriter) bool) (url string, messages chan message) {
	messages = make(chan message, 2*queueSize)
	return listen(t, func(w http.ResponseWriter, r *http.Request) {
		var m message
		if err := json.NewDecoder(r.Body).Decode(&m); err != nil || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("got %s %v: %v", r.Method, r.Header, err)
		}
		if accept(w) {
			messages <- m
		}
	}), messages
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the client has left
	<-r.Context().Done()
}

func event(runID int64) run.Event {
	return run.Event{Type: run.RunStopped, Run: report.Run{RunID: runID}}
}

// syncTelling runs a full sync of ten hotels, as the sync command does.
func syncTelling(t *testing.T, url string) report.Run {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	supplier := httptest.NewServer(simulator.New(simulator.Options{Hotels: 10}))
	defer supplier.Close()
	profile, err := upstream.LoadProfile("reference")
	check(err)
	log, _ := logtest.NewNullLogger()
	sender := New(url, "public", log)
	defer sender.Close()
	engine, err := run.Open(t.Context(), run.Config{
		DatabaseURL: pgtest.URL(t), Schema: "public", Profile: profile, Log: log, Notify: sender.Notify,
		Supplier:  upstream.Options{BaseURL: supplier.URL, Key: "key", RetryWait: time.Millisecond, Patience: time.Minute},
		QueueSize: 100, PartitionBy: ledger.Auto, Mode: store.PerTable, MaxRunAge: time.Hour, Retention: time.Hour,
	})
	check(err)
	defer engine.Close()
	check(engine.Schema.Migrate(t.Context()))
	started, err := engine.Start(t.Context(), run.Request{Kind: policy.Full})
	check(err)
	check(engine.Attend(t.Context(), started.RunID))
	summary, err := engine.Reports.Run(t.Context(), started.RunID)
	check(err)
	return summary
}

func TestTheEndOfARunIsToldOnceBeforeCloseReturns(t *testing.T) {
	t.Parallel()
	url, messages := receive(t, func(http.ResponseWriter) bool { return true })
	syncTelling(t, url)
	if len(messages) != 1 {
		t.Fatalf("got %d messages", len(messages))
	}
	if m := <-messages; m.Event != run.RunStopped || m.Schema != "public" || m.Run.Written != 10 || !strings.Contains(m.Text, "succeeded") {
		t.Errorf("got %+v", m)
	}
}

func TestADeadWebhookDoesNotFailARun(t *testing.T) {
	t.Parallel()
	drop := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	for name, handler := range map[string]http.HandlerFunc{"hanging": hang, "hanging up": drop} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if summary := syncTelling(t, listen(t, handler)); summary.Status != ledger.Succeeded {
				t.Errorf("got %+v", summary)
			}
		})
	}
}

func TestPassingFailuresAreRetriedInOrder(t *testing.T) {
	t.Parallel()
	var attempts atomic.Int32
	url, messages := receive(t, func(w http.ResponseWriter) bool {
		failing := attempts.Add(1) <= 2
		if failing {
			w.WriteHeader(http.StatusBadGateway)
		}
		return !failing
	})
	log, _ := logtest.NewNullLogger()
	sender := New(url, "public", log)
	defer sender.Close()
	sender.Notify(event(1))
	sender.Notify(event(2))
	if got := []int64{(<-messages).Run.RunID, (<-messages).Run.RunID}; !slices.Equal(got, []int64{1, 2}) {
		t.Errorf("got runs %v", got)
	}
}

func TestAFullQueueNeverBlocksAndKeepsTheNewest(t *testing.T) {
	t.Parallel()
	open := make(chan struct{})
	url, messages := receive(t, func(http.ResponseWriter) bool { <-open; return true })
	log, logged := logtest.NewNullLogger()
	sender := New(url, "public", log)
	const events = 3 * queueSize
	for id := range int64(events) {
		sender.Notify(event(id + 1))
	}
	close(open)
	delivered := 1
	for (<-messages).Run.RunID != events {
		delivered++
	}
	sender.Close()
	sender.Notify(event(0)) // a straggler must not panic
	if lost := len(logged.AllEntries()); lost == 0 || delivered+lost != events {
		t.Errorf("%d delivered and %d logged as lost, of %d", delivered, lost, events)
	}
}

func TestFailuresAreLoggedWithoutTheURL(t *testing.T) {
	t.Parallel()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	t.Cleanup(untrusted.Close)
	urls := map[string]string{
		"it answered 404":                     listen(t, func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.Path, http.StatusNotFound) }),
		"it answered 302":                     listen(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, secretPath, http.StatusFound) }),
		"it did not accept the event in time": listen(t, hang),
		"its certificate is not trusted":      untrusted.URL + secretPath,
		"the request failed":                  "http://127.0.0.1:port" + secretPath,
	}
	for reason, url := range urls {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			log, logged := logtest.NewNullLogger()
			sender := New(url, "public", log)
			sender.Notify(event(1))
			sender.Close()
			if len(logged.AllEntries()) != 1 {
				t.Fatalf("logged %v", logged.AllEntries())
			}
			line, _ := logged.LastEntry().String()
			if !strings.Contains(line, reason) || strings.Contains(line, "secret") || strings.Contains(line, "127.0.0.1") {
				t.Errorf("logged %s", line)
			}
		})
	}
}
