package upstream

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode"
)

// fault is an attempt's outcome and, unless that is good, what went wrong.
type fault struct {
	outcome     outcome
	status      int    // 0 without a reply
	cause       string // the same for every hotel that fails this way
	detail      string
	permanent   bool // no retry can help, and it is no sign of an outage
	unreachable bool
	retryAfter  time.Duration
}

func (f *fault) describe() string {
	if f.detail == "" {
		return f.cause
	}
	return f.cause + ": " + f.detail
}

// fromGateway reports whether the request never got as far as the supplier's application.
func (f *fault) fromGateway() bool {
	return f.outcome == failed && !f.permanent && (f.status == 0 || f.status >= http.StatusBadGateway && f.status <= http.StatusGatewayTimeout)
}

func (c *Client) connectionFault(ctx context.Context, err error) fault {
	f := fault{outcome: failed, cause: "connection lost", detail: c.excerpt([]byte(err.Error()))}
	network, isNetwork := errors.AsType[*net.OpError](err)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		f.cause, f.unreachable = "certificate not trusted", true
	} else if isNetwork && (network.Op == "dial" || network.Op == "proxyconnect") {
		f.cause, f.unreachable = "no connection", true
	} else if ctx.Err() != nil {
		f.cause, f.detail = "timed out", "no reply within "+c.options.Timeout.String()
	}
	return f
}

func (c *Client) bodyFault(ctx context.Context, err error) fault {
	f := fault{outcome: failed, status: http.StatusOK}
	switch {
	case errors.Is(err, errReplyTooLarge):
		f.cause, f.permanent = err.Error(), true
	case ctx.Err() != nil:
		f.cause, f.detail = "timed out", "the body did not end within "+c.options.Timeout.String()
	default:
		f.cause, f.detail = "the reply was cut short", c.excerpt([]byte(err.Error()))
	}
	return f
}

// excerpt redacts before it shortens, since half a secret would not be found.
func (c *Client) excerpt(text []byte) string {
	const maxScanned = 16 << 10
	return oneLine(c.redactor.Text(string(text[:min(len(text), maxScanned)])))
}

func oneLine(text string) string {
	const maxBytes = 300
	ellipsis := ""
	if len(text) > maxBytes {
		text, ellipsis = text[:maxBytes], "…"
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.Join(words, " ") + ellipsis
}
