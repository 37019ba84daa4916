package simulator

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Fault is a way for a call to go wrong.
type Fault uint8

// The kinds of fault.
const (
	ServerError   Fault = iota // 503
	Disconnect                 // the connection closes without a reply
	Cut                        // half the body, then the connection closes
	Stalled                    // half the body, then nothing; see Options.StallFor
	HTMLPage                   // 200 with <html>busy</html>
	ErrorDocument              // 200 with {"error":"busy"}
	Stray429                   // 429 with Retry-After: 1, whatever the quota
	faultKinds
)

func (f Fault) unknown() bool { return f >= faultKinds }

// Fail answers a request with a fault. It is for hooks.
// Faults that close the connection do so by panicking with http.ErrAbortHandler.
func (s *Simulator) Fail(w http.ResponseWriter, r *http.Request, fault Fault) {
	s.faults.Add(1)
	switch fault {
	case Disconnect:
		panic(http.ErrAbortHandler)
	case Cut, Stalled:
		call, _ := parseCall(r)
		s.catalogue.Load().answer(&halfWriter{ResponseWriter: w}, r, call)
		_ = http.NewResponseController(w).Flush()
		if fault == Stalled {
			stall(r.Context(), s.catalogue.Load().StallFor)
		}
		panic(http.ErrAbortHandler)
	case HTMLPage:
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<html>busy</html>")
	case ErrorDocument:
		writeJSON(w, http.StatusOK, errorBody("busy"))
	case Stray429:
		s.refuse(w, time.Second)
	default:
		writeJSON(w, http.StatusServiceUnavailable, errorBody("service unavailable"))
	}
}

// halfWriter drops the second half of a body.
type halfWriter struct {
	http.ResponseWriter
	left int
}

func (w *halfWriter) WriteHeader(status int) {
	length, _ := strconv.Atoi(w.Header().Get("Content-Length"))
	w.left = length / 2
	w.ResponseWriter.WriteHeader(status)
}

func (w *halfWriter) Write(b []byte) (int, error) {
	n, err := w.ResponseWriter.Write(b[:min(len(b), w.left)])
	w.left -= n
	return len(b), err
}

func stall(ctx context.Context, limit time.Duration) {
	if limit == 0 {
		<-ctx.Done()
		return
	}
	sleep(ctx, limit)
}

// passingFaults decides which calls meet a passing fault.
type passingFaults struct {
	mu      sync.Mutex
	draws   int
	streaks map[Call]int // calls whose latest attempts all met one
}

const (
	longestStreak = 2
	// maxStreaks bounds the memory that a client who never retries can cost.
	maxStreaks = 100_000
)

func (p *passingFaults) draw(o *Options, call Call) (fault Fault, hit bool) {
	if o.ErrorPercent == 0 && o.FaultPercent == 0 {
		return 0, false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draws++
	d := newDice(o.Seed, -1, p.draws)
	serverError := d.chance(o.ErrorPercent)
	if p.streaks[call] == longestStreak || !serverError && !d.chance(o.FaultPercent) {
		delete(p.streaks, call)
		return 0, false
	}
	if p.streaks == nil || len(p.streaks) == maxStreaks {
		p.streaks = map[Call]int{}
	}
	p.streaks[call]++
	switch {
	case serverError:
		return ServerError, true
	case len(o.Faults) > 0:
		return pick(&d, o.Faults), true
	default:
		return Fault(d.below(int(faultKinds))), true
	}
}
