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
// was accepted from one episode to the next. Each episode halves that gap.
// Cutting by a fixed share instead needs more episodes, and each costs a pause.
type backoff struct {
	began, resume time.Time
	lastTicket    Ticket  // the last one issued before the episode
	fruitless     int     // episodes in a row with nothing accepted between them
	samples       int     // episodes with something accepted before them
	base          float64 // the rate at resume; 0 if not backing off
	refusedAt     float64
	sustained     float64
	caution       float64 // slows the creep once the quota has been found twice
}

// limit creeps up from base: slowly while near the rate that was refused, then
// ever faster, in case the quota was raised or the refusal had another cause.
func (b *backoff) limit(now time.Time) float64 {
	if b.base == 0 {
		return math.Inf(1)
	}
	t := max(0, now.Sub(b.resume).Seconds()) / b.caution
	const letGo = 60
	if t > letGo {
		return math.Inf(1)
	}
	late := t / 16
	return b.base * (1 + 0.008*t + late*late*late*late)
}

// begin starts an episode. Recent counts the last second's requests, and steady
// says that they had been going on for longer than that. Served says that some
// request was accepted since the last episode.
func (b *backoff) begin(now time.Time, refused, issued Ticket, recent int, steady, served bool, limit float64) {
	accepted := float64(refused - b.lastTicket - 1)
	repeated := !b.began.IsZero() && now.Sub(b.resume) < forgetAfter
	cycle, sending := now.Sub(b.began).Seconds(), now.Sub(b.resume).Seconds()
	b.began, b.lastTicket = now, issued

	if !repeated {
		*b = backoff{began: now, lastTicket: issued, caution: 1}
		if steady {
			b.refusedAt = min(limit, float64(recent))
			b.base = max(lowestRate, 0.75*b.refusedAt)
		}
		return
	}
	// Replies overtake each other, so a few earlier tickets prove nothing.
	if !served || accepted < 1 {
		b.fruitless++
		return
	}
	b.fruitless = 0
	refusedAt := min(limit, max(float64(recent), accepted/cycle))
	const settledAfter = 3 // seconds
	if sending > settledAfter && math.Abs(refusedAt-b.refusedAt) < 0.1*refusedAt {
		b.caution = min(8, 2*b.caution)
	} else {
		b.caution = 1
	}
	// The bound fades slowly, so that stray refusals cannot drive the rate to nothing.
	b.sustained = max(0.97*b.sustained, accepted/cycle)
	b.refusedAt = refusedAt
	// A few requests between two refusals may be chance, and are no ground for a crawl.
	const fewRequests, enoughSamples = 100, 4
	if b.samples++; b.base == 0 && accepted < fewRequests && b.samples < enoughSamples {
		return
	}
	b.base = max(lowestRate, 0.9*b.sustained, min(0.94*refusedAt, (refusedAt+b.sustained)/2))
}

// refused extends the pause for a refusal and returns what is left of it.
func (b *backoff) refused(now time.Time, retryAfter time.Duration) time.Duration {
	resume := now.Add(retryAfter)
	if retryAfter == 0 {
		resume = b.began.Add(min(longestPause, defaultPause<<min(b.fruitless/2, 5)))
	}
	if resume.After(b.resume) {
		b.resume = resume
	}
	return max(0, b.resume.Sub(now))
}
