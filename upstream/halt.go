package upstream

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/quota"
)

// Halt says that the run must pause. Once a client has halted, all its calls return this.
type Halt struct{ Reason string }

func (h *Halt) Error() string { return h.Reason }

// halter stops a client for good, and words the reason.
type halter struct {
	ctx       context.Context // ends with the first *Halt as its cause
	cancel    context.CancelCauseFunc
	limiter   *quota.Limiter
	patience  time.Duration
	hasSecret bool
	redact    func(string) string
	log       logrus.FieldLogger
}

// halt returns the first reason that was given.
func (h *halter) halt(format string, args ...any) error {
	h.cancel(&Halt{Reason: fmt.Sprintf(format, args...)})
	h.limiter.Stop(context.Cause(h.ctx))
	return context.Cause(h.ctx)
}

func (h *halter) quotaUsedUp(wait time.Duration) error {
	return h.halt("the supplier's quota is used up: the wait of %s is more than the patience of %s. "+
		"Run the same command again when the quota is renewed; if this keeps happening, lower HOTELSYNC_RATE or ask for a larger quota",
		wait.Round(100*time.Millisecond), h.patience)
}

func (h *halter) KeyRefused(r attempt.Result) {
	settings := "HOTELSYNC_API_KEY"
	if h.hasSecret {
		settings += ", HOTELSYNC_API_SECRET and this machine's clock"
	}
	_ = h.halt("the supplier refused the API key (%s: %s). Check %s, then run the same command again", r.Call.Label, r.Describe(), settings)
}

func (h *halter) DownTooLong(r attempt.Result) {
	_ = h.halt("the supplier has been down for longer than the patience of %s (%s: %s). "+
		"Run the same command again when it is back", h.patience, r.Call.Label, r.Describe())
}

func (h *halter) ProbePanicked(cause any) {
	h.log.Error(h.redact(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())))
	_ = h.halt("internal error while probing the supplier: %s. Run the same command again", oneLine(h.redact(fmt.Sprint(cause))))
}
