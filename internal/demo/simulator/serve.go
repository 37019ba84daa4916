package simulator

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/time/rate"
)

// ServeHTTP takes a call through the hook, the key, the quota, the latency, the outage and the
// passing faults, in that order, and then answers it.
func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call, ok := parseCall(r)
	if !ok {
		writeJSON(w, http.StatusNotFound, errorBody("no such endpoint"))
		return
	}
	switch call.Endpoint {
	case Listing:
		s.listingCalls.Add(1)
	case Pages:
		s.pageCalls.Add(1)
	case DumpLink:
		s.linkCalls.Add(1)
	case DumpFile:
		s.fileCalls.Add(1)
	default:
		s.hotelCalls.Add(1)
	}
	if hook := s.hook.Load(); hook != nil && *hook != nil && (*hook)(w, r, call) {
		return
	}
	c := s.catalogue.Load()
	if !s.admit(w, r, c, call) {
		return
	}
	if c.Latency > 0 {
		sleep(r.Context(), c.Latency)
	}
	if c.Outage&call.Endpoint != 0 {
		s.Fail(w, r, c.OutageFault)
		return
	}
	if fault, hit := s.passing.draw(&c.Options, call); hit {
		s.Fail(w, r, fault)
		return
	}
	c.answer(w, r, call)
}

func (c *catalogue) answer(w http.ResponseWriter, r *http.Request, call Call) {
	if call.Endpoint == DumpFile && fileProblem(call) == "" {
		c.file(call).serve(w, r)
		return
	}
	space := workspaces.Get().(*workspace)
	defer workspaces.Put(space)
	status, body := c.reply(space, call)
	writeJSON(w, status, body)
}

// admit plays the gateway. It answers the calls that it turns away.
func (s *Simulator) admit(w http.ResponseWriter, r *http.Request, c *catalogue, call Call) bool {
	if r.Method != call.method() {
		w.Header().Set("Allow", call.method())
		writeJSON(w, http.StatusMethodNotAllowed, errorBody("only "+call.method()+" is served"))
		return false
	}
	if call.Endpoint == DumpFile { // As from a storage service: no key and no quota.
		signed := call.signature == c.sign(call)
		if !signed {
			writeJSON(w, http.StatusForbidden, errorBody("the link is wrong or has expired"))
		}
		return signed
	}
	if c.APIKey != "" && r.Header.Get("X-Api-Key") != c.APIKey {
		writeJSON(w, http.StatusUnauthorized, errorBody("bad API key"))
		return false
	}
	if quota := s.quota.Load(); quota != nil && !quota.Allow() {
		s.refuse(w, time.Duration((1-quota.Tokens())/float64(quota.Limit())*float64(time.Second)))
		return false
	}
	return true
}

func newQuota(o Options) *rate.Limiter {
	if o.Quota == 0 {
		return nil
	}
	burst := int(math.Ceil(o.Quota))
	if o.QuotaBurst > 0 {
		burst = o.QuotaBurst
	}
	return rate.NewLimiter(rate.Limit(o.Quota), burst)
}

func (s *Simulator) refuse(w http.ResponseWriter, wait time.Duration) {
	s.refused.Add(1)
	w.Header().Set("Retry-After", strconv.Itoa(max(1, int(math.Ceil(wait.Seconds())))))
	writeJSON(w, http.StatusTooManyRequests, errorBody("over quota"))
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
