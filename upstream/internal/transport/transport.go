package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

var errConnectionLost = errors.New("the connection closed without a reply")

func newTransport(base *url.URL, timeout time.Duration) (*http.Transport, error) {
	proxy, err := http.ProxyFromEnvironment(&http.Request{URL: base})
	if err != nil {
		return nil, errors.New("HTTP_PROXY or HTTPS_PROXY is not a URL")
	}
	const idleConnections = 1024
	return &http.Transport{
		// When a used HTTP/1 connection dies, net/http sends a GET again on its own,
		// on one idle connection after another, past the limiter. It asks for the proxy
		// each time, which is the only place to say no.
		Proxy: func(r *http.Request) (*url.URL, error) {
			if r.Context().Value(connectedKey{}).(*atomic.Bool).Load() {
				return nil, errConnectionLost
			}
			return proxy, nil
		},
		DialContext:            (&net.Dialer{Timeout: timeout}).DialContext,
		TLSHandshakeTimeout:    timeout,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: timeout},
		MaxIdleConnsPerHost:    idleConnections,
		IdleConnTimeout:        50 * time.Second,
		DisableCompression:     true, // readBody unzips, with pooled readers
		ReadBufferSize:         16 << 10,
		MaxResponseHeaderBytes: 1 << 20,
	}, nil
}

type connectedKey struct{}

// withoutResending notes for the transport when an attempt has had an HTTP/1 connection.
// On HTTP/2, net/http may send again: it does so only for a request that the server never took up.
func withoutResending(ctx context.Context) context.Context {
	connected := new(atomic.Bool)
	return httptrace.WithClientTrace(context.WithValue(ctx, connectedKey{}, connected), &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) {
			secure, ok := info.Conn.(*tls.Conn)
			connected.Store(!ok || secure.ConnectionState().NegotiatedProtocol != "h2")
		},
	})
}

// anyHostTransport is for a request that may go to another host than the supplier's. It keeps no connection.
func (s *Sender) anyHostTransport() *http.Transport {
	single := s.HTTP.Clone()
	single.Proxy, single.DisableKeepAlives = http.ProxyFromEnvironment, true
	return single
}
