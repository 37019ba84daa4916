package quota

import (
	"math"
	"time"
)

const (
	defaultPause = time.Second
	longestPause = 30 * time.Second // of those that the supplier did not ask for
	lowestRate   = 0.2
	// forgetAfter is the calm after which an earlier refusal says nothing of the quota.
	forgetAfter = 5 * time.Minute
)

// backoff searches for the supplier's real quota. An episode is a refusal, the
// refusals of the requests then in flight, and the pause that follows.
//
// The quota lies below the rate that was refused, and above the mean rate that
// was accepted from one episode to the next. Each episode narrows that gap.
// Cutting by a fixed share instead needs more episodes, and each costs a pause.
type backoff struct {
	episode   episode
	resume    time.Time
	fruitless int     // episodes in a row with nothing accepted between them
	base      float64 // the rate at resume; 0 if not backing off
	refusedAt float64
	sustained float64
	caution   float64 // slows the creep once the quota has been found twice
}

type episode struct {
	began      time.Time
	lastTicket Ticket  // the last one issued before it
	rate       float64 // at which requests were going out
	accepted   int     // since the episode before; it falls as refusals come in
	cycle      float64 // seconds since the episode before, 0 for a first one
	steady     bool    // requests had been going out for more than a second
	open       bool    // no conclusion has been drawn from it yet
}

// limit creeps up from base: slowly while near the rate that was refused, then
// ever faster, in case the quota was raised or the refusal had another cause.
func (b *backoff) limit(now time.Time) float64 {
	const letGo = 60 // seconds
	t := max(0, now.Sub(b.resume).Seconds()) / max(1, b.caution)
	if b.base == 0 || t > letGo {
		return math.Inf(1)
	}
	late := t / 16
	return b.base * (1 + 0.008*t + late*late*late*late)
}

func (b *backoff) begin(now time.Time, issued Ticket, rate float64, steady bool) {
	e := episode{began: now, lastTicket: issued, rate: rate, accepted: int(issued - b.episode.lastTicket), steady: steady, open: true}
	if b.episode.began.IsZero() || now.Sub(b.resume) > forgetAfter {
		*b = backoff{}
	} else {
		e.cycle = max(now.Sub(b.episode.began), time.Millisecond).Seconds()
	}
	b.episode = e
}

// refuse extends the pause for a refusal and returns what is left of it.
func (b *backoff) refuse(now time.Time, retryAfter time.Duration) time.Duration {
	b.episode.accepted--
	// A supplier may say "at once" for as long as it refuses everything.
	resume := now.Add(max(retryAfter, min(defaultPause, shortestPause<<min(b.fruitless, 5))))
	if retryAfter == 0 {
		resume = b.episode.began.Add(min(longestPause, defaultPause<<min(b.fruitless, 5)))
	}
	if resume.After(b.resume) {
		b.resume = resume
	}
	return max(0, b.resume.Sub(now))
}

// conclude sets the new rate when the pause is over, since only then is it known
// how many of the requests in flight were refused.
func (b *backoff) conclude() {
	e := &b.episode
	e.open = false
	switch {
	case e.cycle == 0 && e.steady:
		b.refusedAt, b.base = e.rate, max(lowestRate, 0.7*e.rate)
	case e.cycle == 0: // too little to go by
	case e.accepted < 1:
		b.fruitless++
	default:
		const settledAfter = 4 // seconds
		if e.cycle > settledAfter && math.Abs(e.rate-b.refusedAt) < 0.1*e.rate {
			b.caution = min(8, 2*max(1, b.caution))
		} else {
			b.caution = 1
		}
		// The lower bound fades slowly, so that stray refusals cannot drive the rate to nothing.
		b.sustained = max(0.97*b.sustained, float64(e.accepted)/e.cycle)
		b.fruitless, b.refusedAt = 0, e.rate
		b.base = max(lowestRate, 0.9*b.sustained, min(0.94*e.rate, math.Sqrt(e.rate*b.sustained)))
	}
}
