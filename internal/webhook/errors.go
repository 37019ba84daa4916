package webhook

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"syscall"
)

type statusError int

func (s statusError) Error() string { return fmt.Sprintf("it answered %d", int(s)) }

// withoutURL says why a delivery failed. It never quotes the error: those of
// net/http name the URL or its host, and either may be the secret.
func withoutURL(err error) string {
	if status, ok := errors.AsType[statusError](err); ok {
		return status.Error()
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "its host name does not resolve"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "its certificate is not trusted"
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return "it did not accept the event in time"
	}
	return "the request failed; check HOTELSYNC_WEBHOOK_URL"
}
