package runtest

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/worker"
)

// Process is an engine that works beside the test, as a command's would.
type Process struct {
	// Log is in JSON. It is shown if the test fails.
	Log Transcript
	// Network carries the process's database connections. Only a Fragile site's processes have one.
	Network *pgtest.Proxy

	site   *Site
	name   string
	stop   context.CancelFunc
	ended  chan struct{}
	result Result
	err    error
}

// Result is how a process left its run.
type Result struct {
	report.Run
	Findings []ledger.Finding
}

// Counts are the figures of a report that most tests check.
type Counts struct{ Listed, Written, Unchanged, Failed, Removed int }

// Counts returns the result's counts.
func (r Result) Counts() Counts { return Counts{r.Listed, r.Written, r.Unchanged, r.Failed, r.Removed} }

// Start starts, joins or resumes a run, and works on it in the background.
func (s *Site) Start(request run.Request) *Process {
	return s.launch(string(request.Kind), func(ctx context.Context, engine *run.Engine) (Result, error) {
		started, err := engine.Start(ctx, request)
		if err != nil {
			return Result{}, err
		}
		if err := engine.Attend(ctx, started.RunID); err != nil {
			return Result{}, err
		}
		summary, findings, err := engine.Outcome(ctx, started.RunID)
		return Result{summary, findings}, err
	})
}

// StartWorker starts a process that takes part in every run.
func (s *Site) StartWorker() *Process {
	s.T.Helper()
	ready := make(chan struct{})
	p := s.launch("worker", func(ctx context.Context, engine *run.Engine) (Result, error) {
		close(ready)
		return Result{}, engine.Work(ctx)
	})
	select {
	case <-ready:
	case <-p.ended:
	}
	return p
}

// Run carries out a request, and checks the status in which it leaves the run.
func (s *Site) Run(want ledger.Status, request run.Request) Result {
	s.T.Helper()
	return s.Start(request).Ends(want)
}

// Fragile returns the same site, with processes that have a Network and can be killed.
// From now on the site has short leases.
func (s *Site) Fragile() *Site {
	s.ShortenLeases()
	other := *s
	other.fragile = true
	other.Config.Timing.Drain = time.Millisecond // a killed process can save nothing
	return &other
}

// ShortenLeases is for a test that waits for a lease to end. It costs many more heartbeats.
func (s *Site) ShortenLeases() { s.Config.Timing.Lease = min(s.Config.Timing.Lease, 2*time.Second) }

// LosingCommits is Fragile, and each process loses the answer to every nth commit.
func (s *Site) LosingCommits(n int) *Site {
	other := s.Fragile()
	other.loseEvery = n
	return other
}

func (s *Site) launch(name string, work func(context.Context, *run.Engine) (Result, error)) *Process {
	ctx, stop := context.WithCancel(context.Background())
	p := &Process{site: s, name: name, stop: stop, ended: make(chan struct{})}
	log := logrus.New()
	log.SetOutput(&p.Log)
	log.SetFormatter(&logrus.JSONFormatter{TimestampFormat: "15:04:05.000"})
	config := s.Config
	config.Log = log
	migrated := s.migratedFor != nil && config.Profile == s.migratedFor && config.Schema == "public"
	if s.fragile {
		p.Network = pgtest.NewProxy(s.T, config.DatabaseURL)
		p.Network.LoseCommits(s.loseEvery)
		config.DatabaseURL = p.Network.URL()
	}
	go func() {
		defer close(p.ended)
		engine, err := run.Open(ctx, config)
		if p.err = err; err != nil {
			return
		}
		defer engine.Close()
		if !migrated {
			p.err = engine.Schema.Migrate(ctx)
		}
		if p.err == nil {
			p.result, p.err = work(ctx, engine)
		}
	}()
	s.T.Cleanup(p.cleanUp)
	return p
}

func (p *Process) cleanUp() {
	t := p.site.T
	if p.Network != nil {
		p.Network.Cut()
	}
	err := p.Stop()
	if strings.Contains(p.Log.String()+p.result.Message, APIKey) || (err != nil && strings.Contains(err.Error(), APIKey)) {
		t.Errorf("%s showed the supplier's key", p.name)
	}
	if t.Failed() {
		t.Logf("%s ended with error %v and this log:\n%s", p.name, err, p.Log.Tail())
	}
}

// Wait returns the error that the process ends with.
func (p *Process) Wait() error {
	p.site.T.Helper()
	select {
	case <-p.ended:
	case <-time.After(LongWait):
		p.site.T.Fatalf("%s hung:\n%s", p.name, p.Log.Tail())
	}
	return p.err
}

// Ends waits for the process, and checks the status in which it leaves the run.
func (p *Process) Ends(want ledger.Status) Result {
	p.site.T.Helper()
	if err := p.Wait(); err != nil {
		p.site.T.Fatalf("%s: %v; want a run that is %s", p.name, err, want)
	}
	if r := p.result; r.Status != want {
		p.site.T.Fatalf("%s left run %d %s, want %s: %+v %s", p.name, r.RunID, r.Status, want, r.Counts(), r.Message)
	}
	return p.result
}

// Fails waits for the process, and checks that its error says these things.
func (p *Process) Fails(saying ...string) {
	p.site.T.Helper()
	err := p.Wait()
	if err == nil {
		p.site.T.Fatalf("%s gave no error, want one with %q", p.name, saying)
	}
	Contains(p.site.T, err.Error(), saying...)
}

// Stop does what SIGTERM does, and returns the error that the process ends with.
func (p *Process) Stop() error {
	p.site.T.Helper()
	p.stop()
	return p.Wait()
}

// Interrupt stops a process that must be in the middle of its run.
func (p *Process) Interrupt() {
	p.site.T.Helper()
	if err := p.Stop(); !errors.Is(err, worker.ErrInterrupted) {
		p.site.T.Fatalf("%s ended with %v, want it interrupted", p.name, err)
	}
}

// Kill does what SIGKILL does, as far as the database can tell. It needs a Fragile site.
func (p *Process) Kill() {
	p.site.T.Helper()
	p.Network.Cut()
	_ = p.Stop() // a killed process has no say
}

// KillAndExpire is Kill for the only process at work. It spares the next the wait for the lease to run out.
func (p *Process) KillAndExpire() {
	p.site.T.Helper()
	p.Kill()
	p.site.Exec(`
		WITH started AS (
			UPDATE public_sync.runs SET attended_at = attended_at - $1::interval
			WHERE id IN (SELECT id FROM public_sync.runs WHERE status = 'running' FOR NO KEY UPDATE SKIP LOCKED))
		UPDATE public_sync.workers SET seen_at = seen_at - $1::interval
		WHERE id IN (SELECT id FROM public_sync.workers FOR NO KEY UPDATE SKIP LOCKED)`, p.site.Config.Timing.Lease)
}

// HasEnded reports whether the process has ended.
func (p *Process) HasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// AwaitLog waits until the log has the text.
func (p *Process) AwaitLog(text string) {
	p.site.T.Helper()
	p.site.Await("the log to say "+text, func() bool {
		ended := p.HasEnded()
		said := strings.Contains(p.Log.String(), text)
		if ended && !said {
			p.site.T.Fatalf("%s ended without saying %q", p.name, text)
		}
		return said
	})
}
