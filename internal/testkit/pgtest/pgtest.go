// Package pgtest gives tests databases on a private PostgreSQL.
// Where none can be started, the test fails; it is never skipped.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"hotelsync/internal/demo/localpg"
)

// shared is the test binary's one server, started by the first call of URL.
var shared struct {
	sync.Mutex
	inMain    bool
	server    *localpg.Server
	databases int
}

// options spare the work that pays off only in a database that is large or lives long.
var options = localpg.Options{Settings: map[string]string{"jit": "off", "autovacuum": "off", "wal_init_zero": "off"}}

// Main runs the tests, stops the shared server, checks that no goroutine is left and returns the exit code:
//
//	func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
func Main(m *testing.M) int {
	shared.inMain = true
	code := m.Run()
	if shared.server != nil {
		if err := shared.server.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
			return 1
		}
	}
	if code != 0 {
		return code
	}
	// A River client that has lost its database tries for some seconds to resign, and cannot be hurried.
	err := goleak.Find()
	for deadline := time.Now().Add(20 * time.Second); err != nil && time.Now().Before(deadline); {
		err = goleak.Find()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		return 1
	}
	return 0
}

// URL returns a fresh, empty database on the shared server. It is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return copyOf(t, "template1")
}

// Template is a database that is prepared once, for tests that would each prepare the same.
type Template struct {
	// From is what the database begins as. Without it, that is empty.
	From *Template
	// Prepare fills the database, and closes its connections to it.
	Prepare func(ctx context.Context, url string) error

	once sync.Once
	name string
	err  error
}

// URL returns a fresh copy on the shared server. It is dropped when the test ends.
func (p *Template) URL(t testing.TB) string {
	t.Helper()
	name, err := p.prepared(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return copyOf(t, name)
}

func (p *Template) prepared(ctx context.Context) (name string, err error) {
	if p == nil {
		return "template1", nil
	}
	p.once.Do(func() {
		p.err = errors.New("another test failed to prepare the database") // if Prepare never returns
		p.name, p.err = p.create(ctx)
	})
	return p.name, p.err
}

func (p *Template) create(ctx context.Context) (name string, err error) {
	server, name, err := nextDatabase(ctx)
	if err != nil {
		return "", err
	}
	original, err := p.From.prepared(ctx)
	if err != nil {
		return "", err
	}
	url, err := server.CopyDatabase(ctx, original, name)
	if err != nil {
		return "", err
	}
	return name, p.Prepare(ctx, url)
}

func copyOf(t testing.TB, original string) string {
	t.Helper()
	server, name, err := nextDatabase(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	url, err := server.CopyDatabase(t.Context(), original, name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.DropDatabase(context.Background(), name); err != nil {
			t.Error(err)
		}
	})
	return url
}

func nextDatabase(ctx context.Context) (server *localpg.Server, name string, err error) {
	shared.Lock()
	defer shared.Unlock()
	if !shared.inMain {
		return nil, "", errors.New("pgtest.URL needs a TestMain that calls pgtest.Main")
	}
	if shared.server == nil {
		if shared.server, err = localpg.Start(ctx, options); err != nil {
			return nil, "", err
		}
	}
	shared.databases++
	return shared.server, fmt.Sprintf("test_%d", shared.databases), nil
}

// Private starts a server that the test may crash. It is stopped when the test ends.
func Private(t testing.TB) *localpg.Server {
	t.Helper()
	server, err := localpg.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Stop(); err != nil {
			t.Error(err)
		}
	})
	return server
}
