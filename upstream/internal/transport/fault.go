package transport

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
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/split"
)

// connectionFailed names the cause of an attempt that got no reply.
func (s *Sender) connectionFailed(deadline context.Context, r *profile.Reply, err error) {
	r.Latency = time.Since(r.SentAt)
	r.Outcome, r.Cause, r.Detail = attempt.Failed, "connection lost", s.Excerpt([]byte(err.Error()))
	network, isNetwork := errors.AsType[*net.OpError](err)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		r.Cause, r.Unreachable = "certificate not trusted", true
	} else if isNetwork && (network.Op == "dial" || network.Op == "proxyconnect") {
		r.Cause, r.Unreachable = "no connection", true
	} else if _, silent := errors.AsType[download.SilenceError](err); silent || deadline.Err() != nil {
		r.Cause, r.Detail = "timed out", "no reply within "+s.Options.Timeout.String()
	}
}

// bodyFailed names the cause of a reply whose body could not be read.
func (s *Sender) bodyFailed(deadline context.Context, r *profile.Reply, err error) {
	r.Outcome = attempt.Failed
	switch _, silent := errors.AsType[download.SilenceError](err); {
	case errors.Is(err, errReplyTooLarge), errors.Is(err, split.ErrTooLarge), errors.Is(err, ErrPageTooLarge):
		r.Cause, r.Permanent = err.Error(), true
	case errors.Is(err, split.ErrSyntax):
		r.Cause = err.Error()
	case errors.Is(err, split.ErrXML):
		r.Cause, r.Detail = split.ErrXML.Error(), s.Excerpt([]byte(err.Error()))
	case errors.Is(err, gzip.ErrHeader):
		r.Cause = "the reply is not gzip, though its Content-Encoding says so"
	case silent:
		r.Cause, r.Detail = "timed out", err.Error()
	case deadline.Err() != nil:
		r.Cause, r.Detail = "timed out", "the body did not end within "+s.Options.Timeout.String()
	default:
		r.Cause, r.Detail = "the reply was cut short", s.Excerpt([]byte(err.Error()))
	}
}

// Excerpt redacts before it shortens, since half a secret would not be found.
func (s *Sender) Excerpt(text []byte) string {
	const maxScanned = 16 << 10
	return OneLine(s.Redactor.Text(string(text[:min(len(text), maxScanned)])))
}

// OneLine makes text printable, and cuts it to 300 bytes.
func OneLine(text string) string {
	const maxBytes = 300
	ellipsis := ""
	if len(text) > maxBytes {
		text, ellipsis = text[:maxBytes], "…"
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.Join(words, " ") + ellipsis
}
