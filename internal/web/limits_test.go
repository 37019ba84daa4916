package web

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
)

var shortLimits = timeLimits{read: time.Second, reply: time.Second}

func TestLargeHeadersAreRefused(t *testing.T) {
	t.Parallel()
	newSite(t, setup{}).expect(http.StatusRequestHeaderFieldsTooLarge, "GET /", "", headers{"X-Padding": strings.Repeat("x", 2*maxHeaderBytes)})
}

func TestUnfinishedRequestsAreDropped(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{limits: shortLimits})
	for _, half := range []string{
		"GET /api/runs HTTP/1.1\r\nHost: localhost\r\n",
		"POST /api/runs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{}",
	} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		s.check(err)
		defer conn.Close()
		s.check(conn.SetDeadline(time.Now().Add(time.Minute)))
		_, err = io.WriteString(conn, half)
		s.check(err)
		if reply, err := io.ReadAll(conn); err != nil || strings.HasPrefix(string(reply), "HTTP/1.1 2") {
			t.Errorf("%q: got %q, %v", half, reply, err)
		}
	}
}

func TestAStuckQueryIsGivenUp(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{limits: shortLimits})
	s.exec(`BEGIN; LOCK public_sync.compensation`)
	s.expect(http.StatusServiceUnavailable, "GET /api/failures", "", nil)
}

func TestAStreamOutlivesTheTimeLimits(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{limits: shortLimits})
	release := s.hold(simulator.ID(1))
	started, err := s.engine.Start(t.Context(), run.Request{Kind: policy.Full})
	s.check(err)
	events := 0
	for range s.events(started.RunID) {
		events++
		if events == 4 {
			release()
		}
	}
	if events < 4 {
		t.Errorf("the stream ended after %d events", events)
	}
}
