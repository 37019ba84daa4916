package web

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

const wrongSettings = "HOTELSYNC_ACME_API_KEY is not set"

func misconfigured() Supplier {
	return Supplier{Name: "acme", Engine: func() (*run.Engine, error) { return nil, errors.New(wrongSettings) }}
}

func (s *site) as(name string) Supplier {
	return Supplier{Name: name, Profile: "reference", Schema: "public", Metrics: NewMetrics(), Engine: func() (*run.Engine, error) { return s.engine, nil }}
}

// newSeveral serves the suppliers behind one first page. The site that it returns can only be asked over HTTP.
func newSeveral(t *testing.T, token string, suppliers ...Supplier) *site {
	t.Helper()
	return newPortalSite(t, Options{Token: token, Several: true, Suppliers: suppliers}, usualLimits)
}

func newPortalSite(t *testing.T, options Options, limits timeLimits) *site {
	t.Helper()
	s := &site{t: t, token: options.Token, contract: newContract(t)}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.url = "http://" + listener.Addr().String()
	options.Version = "test"
	options.Log, _ = test.NewNullLogger()
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- serve(ctx, listener, options, limits) }()
	t.Cleanup(func() {
		cancel()
		s.check(<-stopped)
	})
	return s
}

func (s *site) says(got answer, texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(got.body, text) {
			s.t.Errorf("%q is missing from %.2000s", text, got.body)
		}
	}
}

func TestEachSupplierHasItsOwnRoutes(t *testing.T) {
	t.Parallel()
	north, south := newSite(t, setup{}), newSite(t, setup{})
	s := newSeveral(t, "", north.as("north"), south.as("south"))
	north.await(ledger.Succeeded, call[report.Run](s, http.StatusAccepted, "POST /suppliers/north/api/runs", "").RunID)
	s.expect(http.StatusOK, "GET /suppliers/north/api/runs/1", "", nil)
	for _, path := range []string{"/suppliers/south/api/runs/1", "/suppliers/west/", "/suppliers/west/api/runs"} {
		s.expect(http.StatusNotFound, "GET "+path, "", nil)
	}
	s.says(s.expect(http.StatusOK, "GET /suppliers/south/", "", nil), `href="../../">All suppliers`, "<b>south</b>")
	s.expect(http.StatusOK, "GET /suppliers/south/assets/main.js", "", nil)
	s.expect(http.StatusOK, "GET /suppliers/south/api/openapi.yaml", "", nil)
	if to := s.expect(http.StatusSeeOther, "GET /suppliers/south", "", nil).header.Get("Location"); to != "south/" {
		t.Errorf("a missing slash leads to %q", to)
	}
	s.says(s.expect(http.StatusOK, "GET /metrics", "", nil),
		`hotelsync_last_sync_status{schema="public",status="succeeded",supplier="north"} 1`,
		`hotelsync_last_sync_status{schema="public",status="succeeded",supplier="south"} 0`)
}

func TestABrokenSupplierHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	good, stuck := newSite(t, setup{}), newSite(t, setup{})
	good.finish(ledger.Succeeded, "POST /api/runs", "")
	stuck.exec(`BEGIN; LOCK public_sync.runs`)
	s := newSeveral(t, "", stuck.as("stuck"), misconfigured(), good.as("good"))

	began := time.Now()
	all := call[struct {
		Suppliers map[string]json.RawMessage
		States    map[string]report.State
	}](s, http.StatusOK, "GET /api/suppliers", "")
	if took := time.Since(began); took >= sharedTimeout {
		t.Errorf("the answer waited %s for the stuck supplier", took)
	}
	for name, want := range map[string]string{"good": `"written":20`, "stuck": `{"error":"the database does not answer`, "acme": wrongSettings} {
		s.says(answer{body: string(all.Suppliers[name])}, want)
	}
	if _, hasGood := all.States["good"]; !hasGood || len(all.States) != 1 {
		t.Errorf("the states are %+v", all.States)
	}
	s.expect(http.StatusOK, "GET /readyz", "", nil)
	s.expect(http.StatusOK, "GET /suppliers/good/api/status", "", nil)
	s.says(s.expect(http.StatusServiceUnavailable, "GET /suppliers/acme/", "", nil), wrongSettings)
	s.says(s.expect(http.StatusServiceUnavailable, "POST /suppliers/acme/api/runs", "", nil), wrongSettings)
	s.says(s.expect(http.StatusOK, "GET /metrics", "", nil),
		`hotelsync_database_up{schema="",supplier="acme"} 0`,
		`hotelsync_database_up{schema="public",supplier="stuck"} 0`,
		`hotelsync_database_up{schema="public",supplier="good"} 1`)
}

func TestASupplierIsServedOnceItHasAnEngine(t *testing.T) {
	t.Parallel()
	late := newSite(t, setup{})
	var reachable atomic.Bool
	supplier := late.as("late")
	supplier.Engine = func() (*run.Engine, error) {
		if !reachable.Load() {
			return nil, errors.New("not yet")
		}
		return late.engine, nil
	}
	s := newSeveral(t, "", misconfigured(), supplier)
	s.expect(http.StatusServiceUnavailable, "GET /readyz", "", nil)
	s.expect(http.StatusServiceUnavailable, "GET /suppliers/late/api/runs", "", nil)
	reachable.Store(true)
	s.expect(http.StatusOK, "GET /readyz", "", nil)
	s.expect(http.StatusOK, "GET /suppliers/late/api/runs", "", nil)
}

func TestSigningInLeadsBackToASuppliersPageAndNowhereElse(t *testing.T) {
	t.Parallel()
	s := newSeveral(t, testToken, misconfigured())
	for path, want := range map[string]string{
		"/": "sign-in", "/suppliers/acme/": "../../sign-in?supplier=acme", "/suppliers/acme": "../sign-in?supplier=acme", "/suppliers/a&b/": "../../sign-in?supplier=a%26b",
	} {
		if to := s.expect(http.StatusSeeOther, "GET "+path, "", anonymous).header.Get("Location"); to != want {
			t.Errorf("%s leads to %q, want %q", path, to, want)
		}
	}
	for _, path := range []string{"/api/suppliers", "/suppliers/acme/api/status", "/suppliers/acme/assets/main.js"} {
		s.expect(http.StatusUnauthorized, "GET "+path, "", anonymous)
	}
	form := headers{"Authorization": "", "Content-Type": "application/x-www-form-urlencoded"}
	for name, want := range map[string]string{"acme": "suppliers/acme/", "": "./", "other": "./", "//elsewhere.example": "./", "acme/../..": "./"} {
		got := s.expect(http.StatusSeeOther, "POST /sign-in?supplier="+name, "token="+testToken, form)
		if to := got.header.Get("Location"); to != want {
			t.Errorf("signing in for %q leads to %q, want %q", name, to, want)
		}
		cookie, _, _ := strings.Cut(got.header.Get("Set-Cookie"), ";")
		s.expect(http.StatusOK, "GET /api/suppliers", "", headers{"Authorization": "", "Cookie": cookie})
	}
}
