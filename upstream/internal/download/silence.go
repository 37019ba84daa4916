package download

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// RoundTrip limits each wait for the server, for the header or for more of the body, in place of
// the whole reply. The time between reads does not count.
func RoundTrip(transport http.RoundTripper, r *http.Request, silence time.Duration) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	body := &watchedBody{timer: time.AfterFunc(silence, cancel), silence: silence, cancel: cancel}
	response, err := transport.RoundTrip(r.WithContext(ctx))
	if err = body.heard(err); err != nil {
		cancel()
		return nil, err
	}
	body.ReadCloser, response.Body = response.Body, body
	return response, nil
}

// SilenceError says that a server sent nothing for this long.
type SilenceError time.Duration

func (e SilenceError) Error() string { return fmt.Sprintf("nothing arrived for %s", time.Duration(e)) }

type watchedBody struct {
	io.ReadCloser
	timer   *time.Timer
	silence time.Duration
	cancel  context.CancelFunc
}

func (b *watchedBody) heard(err error) error {
	if fired := !b.timer.Stop(); fired && err != nil {
		return SilenceError(b.silence)
	}
	return err
}

func (b *watchedBody) Read(into []byte) (int, error) {
	b.timer.Reset(b.silence)
	n, err := b.ReadCloser.Read(into)
	return n, b.heard(err)
}

func (b *watchedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}
