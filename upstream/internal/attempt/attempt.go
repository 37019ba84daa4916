// Package attempt describes what became of one attempt at a request.
package attempt

import (
	"net/http"
	"time"
)

// Outcome is what a reply, or the lack of one, means.
type Outcome string

// The outcomes, as profiles and metrics spell them.
const (
	Succeeded Outcome = "ok"
	Gone      Outcome = "gone"
	Throttled Outcome = "throttled"
	Refused   Outcome = "refused"
	Failed    Outcome = "failed"
)

// Call identifies a kind of request.
type Call struct {
	Label string // such as "content call" or "listing"
	Index int    // in the profile, where two calls may have the same name
}

// Result is an attempt's outcome and, unless that is good, what went wrong.
type Result struct {
	Call        Call
	SentAt      time.Time
	Outcome     Outcome
	Status      int    // 0 without a reply
	Cause       string // the same for every hotel that fails this way
	Detail      string
	Permanent   bool // no retry can help, and it is no sign of an outage
	Unreachable bool // no connection could be made
	RetryAfter  time.Duration
}

// Describe returns the cause with its detail.
func (r *Result) Describe() string {
	if r.Detail == "" {
		return r.Cause
	}
	return r.Cause + ": " + r.Detail
}

// FromGateway reports whether the request never got as far as the supplier's application.
func (r *Result) FromGateway() bool {
	return r.Outcome == Failed && !r.Permanent && (r.Status == 0 || r.Status >= http.StatusBadGateway && r.Status <= http.StatusGatewayTimeout)
}
