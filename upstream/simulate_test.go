package upstream

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Tests of waiting run on synctest's clock. They can use the real waits and
// patience, take no time, and do not depend on how busy the machine is.

const simulatedLatency = 20 * time.Millisecond

func onFakeClock(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		synctest.Test(t, test)
	})
}

// simulate is connect for the fake clock, which a real socket would hold still.
func simulate(t *testing.T, profile *Profile, handler http.Handler, adjust ...func(*Options)) *Client {
	t.Helper()
	options := Options{BaseURL: "http://127.0.0.1", Key: testKey, Retries: 3, RetryWait: 500 * time.Millisecond}
	for _, change := range adjust {
		change(&options)
	}
	listener := &pipes{waiting: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(simulatedLatency)
		handler.ServeHTTP(w, r)
	})}
	go func() { _ = server.Serve(listener) }()
	client := must(New(profile, options))
	client.sender.HTTP.DialContext = listener.dial
	t.Cleanup(func() {
		client.Close()
		server.Close()
		time.Sleep(time.Minute) // the clock stops with the test, and handlers may still be asleep
	})
	return client
}

// simulateCheaply is simulate without connections, whose cost would dominate the
// tests that try one rule at many timings.
func (s *supplier) simulateCheaply(t *testing.T, adjust ...func(*Options)) *Client {
	t.Helper()
	client := s.simulate(t, adjust...)
	client.sender.HTTP.RegisterProtocol("http", directTransport{s.handler()})
	return client
}

type directTransport struct{ http.Handler }

func (d directTransport) RoundTrip(r *http.Request) (response *http.Response, err error) {
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // as net/http compares it
			err = io.EOF
		} else if cause != nil {
			panic(cause)
		}
	}()
	time.Sleep(simulatedLatency)
	recorder := httptest.NewRecorder()
	if d.ServeHTTP(recorder, r); r.Context().Err() != nil {
		return nil, r.Context().Err()
	}
	return recorder.Result(), nil
}

// pipes is a listener whose connections are in memory.
type pipes struct {
	waiting chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.waiting <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.waiting:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }

// during reports whether the present lies in a span that starts after the given wait.
func during(after, length time.Duration) func() bool {
	from := time.Now().Add(after)
	return func() bool { return time.Since(from) >= 0 && time.Since(from) < length }
}

func wantBetween[T int | int64 | time.Duration](t *testing.T, what string, got, least, most T) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s: got %v, want %v to %v", what, got, least, most)
	}
}
