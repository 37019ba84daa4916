package upstream

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/transport"
)

// Halt says that the run must pause. Once a client has halted, all its calls return this.
type Halt struct {
	Cause Cause
	// Reason says what happened and which setting to check. How to go on is for the caller to word.
	Reason string
}

// Cause is why a client halted. Its values may be stored.
type Cause string

// The causes of a Halt.
const (
	KeyRefused   Cause = "key_refused"
	QuotaUsedUp  Cause = "quota_used_up"
	SupplierDown Cause = "supplier_down"
	NoToken      Cause = "no_token"
	NoDictionary Cause = "no_dictionary"
	Closed       Cause = "closed"
	Internal     Cause = "internal"
)

func (h *Halt) Error() string { return h.Reason }

// halter stops a client for good, and words the reason.
type halter struct {
	ctx       context.Context // ends with the first *Halt as its cause
	cancel    context.CancelCauseFunc
	sender    *transport.Sender
	hasSecret bool
}

func (h *halter) Context() context.Context { return h.ctx }

// halt returns the first reason that was given.
func (h *halter) halt(cause Cause, format string, args ...any) error {
	h.cancel(&Halt{Cause: cause, Reason: fmt.Sprintf(format, args...)})
	h.sender.Limiter.Stop(context.Cause(h.ctx))
	return context.Cause(h.ctx)
}

func (h *halter) QuotaUsedUp(wait time.Duration) error {
	return h.halt(QuotaUsedUp, "the supplier's quota is used up: the wait of %s is more than the patience of %s. "+
		"If this keeps happening, lower HOTELSYNC_RATE or ask for a larger quota",
		wait.Round(100*time.Millisecond), h.sender.Options.Patience)
}

func (h *halter) KeyRefused(r attempt.Result) {
	settings := cmp.Or(h.sender.Options.KeyName, "HOTELSYNC_API_KEY")
	if h.hasSecret {
		settings += ", " + cmp.Or(h.sender.Options.SecretName, "HOTELSYNC_API_SECRET") + " and this machine's clock"
	}
	_ = h.halt(KeyRefused, "the supplier refused the API key (%s: %s). Check %s", r.Call.Label, r.Describe(), settings)
}

func (h *halter) NoToken(r attempt.Result) {
	_ = h.halt(NoToken, "the supplier gave no token (%s). Check token_url, credentials and scope under the profile's oauth2", r.Describe())
}

func (h *halter) DownTooLong(r attempt.Result) {
	_ = h.halt(SupplierDown, "the supplier has been down for longer than the patience of %s (%s: %s)", h.sender.Options.Patience, r.Call.Label, r.Describe())
}

func (h *halter) ProbePanicked(cause any) {
	h.sender.Options.Log.Error(h.sender.Redactor.Text(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())))
	_ = h.halt(Internal, "internal error while probing the supplier: %s", transport.OneLine(h.sender.Redactor.Text(fmt.Sprint(cause))))
}
