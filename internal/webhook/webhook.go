// Package webhook tells an HTTP endpoint, such as Slack's, what became of runs.
package webhook

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/run"
)

const (
	queueSize       = 64
	retries         = 3
	attemptTimeout  = 10 * time.Second
	deliveryTimeout = time.Minute // also bounds a long Retry-After
	closeTimeout    = 3 * time.Second
)

// Sender delivers events in order, in the background. A failed delivery is
// logged and has no other effect. It is safe for concurrent use.
type Sender struct {
	url, schema string
	log         logrus.FieldLogger
	client      *retryablehttp.Client
	abandon     context.CancelFunc
	done        chan struct{}

	mu     sync.Mutex
	queue  chan run.Event
	closed bool
}

// New starts a sender, which the caller closes. With an empty URL it sends nothing.
func New(url, schema string, log logrus.FieldLogger) *Sender {
	client := retryablehttp.NewClient()
	client.Logger = nil // it would print the URL
	client.RetryMax, client.RetryWaitMin = retries, 250*time.Millisecond
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = attemptTimeout
	// Following a redirect would turn the POST into a GET, and lose the event unnoticed.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

	ctx, abandon := context.WithCancel(context.Background())
	s := &Sender{
		url: url, schema: schema, log: log, client: client, abandon: abandon,
		done: make(chan struct{}), queue: make(chan run.Event, queueSize),
	}
	go s.drain(ctx)
	return s
}

// Notify queues an event and never blocks. A full queue loses its oldest event,
// because the newest says how the run ended.
func (s *Sender) Notify(event run.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.url == "" {
		return
	}
	if len(s.queue) == queueSize {
		select {
		case oldest := <-s.queue:
			s.warn(oldest, "too many events are waiting")
		default:
		}
	}
	s.queue <- event
}

// Close waits at most three seconds for what is still to be delivered.
func (s *Sender) Close() {
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		close(s.queue)
	}
	s.mu.Unlock()
	deadline := time.AfterFunc(closeTimeout, s.abandon)
	<-s.done
	deadline.Stop()
	s.abandon()
}

func (s *Sender) drain(ctx context.Context) {
	defer close(s.done)
	defer s.client.HTTPClient.CloseIdleConnections()
	for event := range s.queue {
		if err := s.deliver(ctx, event); err != nil {
			s.warn(event, withoutURL(err))
		}
	}
}

func (s *Sender) deliver(ctx context.Context, event run.Event) error {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	body, err := json.Marshal(newMessage(s.schema, event))
	if err != nil {
		return err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, s.url, body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return statusError(response.StatusCode)
	}
	return nil
}

func (s *Sender) warn(event run.Event, reason string) {
	s.log.WithFields(logrus.Fields{"run_id": event.Run.RunID, "event": event.Type, "reason": reason}).Warn("webhook not delivered")
}
