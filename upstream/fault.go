package upstream

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"time"
	"unicode"

	"github.com/klauspost/compress/gzip"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/download"
)

// connectionFailed names the cause of an attempt that got no reply.
func (s *sender) connectionFailed(deadline context.Context, r *reply, err error) {
	r.latency = time.Since(r.SentAt)
	r.Outcome, r.Cause, r.Detail = attempt.Failed, "connection lost", s.excerpt([]byte(err.Error()))
	network, isNetwork := errors.AsType[*net.OpError](err)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		r.Cause, r.Unreachable = "certificate not trusted", true
	} else if isNetwork && (network.Op == "dial" || network.Op == "proxyconnect") {
		r.Cause, r.Unreachable = "no connection", true
	} else if _, silent := errors.AsType[download.SilenceError](err); silent || deadline.Err() != nil {
		r.Cause, r.Detail = "timed out", "no reply within "+s.options.Timeout.String()
	}
}

const notGzip = "the reply is not gzip, though its Content-Encoding says so"

// bodyFailed names the cause of a reply whose body could not be read.
func (s *sender) bodyFailed(deadline context.Context, r *reply, err error) {
	switch r.Outcome = attempt.Failed; {
	case errors.Is(err, errReplyTooLarge):
		r.Cause, r.Permanent = err.Error(), true
	case errors.Is(err, gzip.ErrHeader):
		r.Cause = notGzip
	case deadline.Err() != nil:
		r.Cause, r.Detail = "timed out", "the body did not end within "+s.options.Timeout.String()
	default:
		r.Cause, r.Detail = "the reply was cut short", s.excerpt([]byte(err.Error()))
	}
}

// excerpt redacts before it shortens, since half a secret would not be found.
func (s *sender) excerpt(text []byte) string {
	const maxScanned = 16 << 10
	return oneLine(s.redactor.Text(string(text[:min(len(text), maxScanned)])))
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
