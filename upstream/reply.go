package upstream

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
)

// These bound the JSON values that are kept of a reply, at about 24 bytes each.
const maxValuesPerHotel, maxValuesPerReply = 100_000, 4_000_000

// reply is what an attempt brought.
type reply struct {
	attempt.Result
	ids      []string // that were asked for; nil for a listing
	url      *url.URL
	latency  time.Duration // until the last byte
	attempts int           // of the request, this one included

	ruledOut bool // one of the profile's outcomes overruled a good status
	notJSON  bool // it failed because its body is not valid JSON

	header   http.Header
	document *jsonpath.Document // nil unless it succeeded, and may be nil if it ended
	ended    bool               // the outcomes say that no page follows
	hotels   []jsonpath.Value   // one for each id; zero if the reply left it out
	spare    [1]jsonpath.Value  // saves allocating hotels for a single id
}

// interpret works out a reply's outcome from its status, header and whole body.
func (route *route) interpret(r *reply, body []byte) {
	maxValues := maxValuesPerReply
	if r.ids != nil {
		maxValues = min(maxValues, len(r.ids)*maxValuesPerHotel)
	}
	var err error
	r.document, err = route.schema.Scan(body, maxValues)
	switch r.Outcome = route.classify(r, body); r.Outcome {
	case endOfPages:
		if r.Outcome, r.ended = attempt.Succeeded, true; r.Status/100 == 2 && err == nil {
			return // it may hold the last items
		}
	case attempt.Succeeded:
		if r.Cause = route.problem(r, body, err); r.Cause == "" {
			return
		}
		r.Outcome, r.Permanent = attempt.Failed, errors.Is(err, jsonpath.ErrTooMany)
		r.notJSON = errors.Is(err, jsonpath.ErrInvalid) && len(bytes.TrimSpace(body)) > 0
	default:
		r.Cause = "HTTP " + strconv.Itoa(r.Status)
		if r.Status/100 == 2 {
			r.Cause, r.ruledOut = r.Cause+" with an error in the body", true
		}
		r.Permanent = r.Outcome == attempt.Failed && r.Status/100 == 4 &&
			r.Status != http.StatusRequestTimeout && r.Status != http.StatusTooEarly && r.Status != http.StatusTooManyRequests
	}
	r.document.Release()
	r.document = nil
}

// problem says why a reply with a good status does not count, or "".
func (route *route) problem(r *reply, body []byte, scanErr error) string {
	if scanErr != nil && len(bytes.TrimSpace(body)) == 0 {
		return "HTTP " + strconv.Itoa(r.Status) + " with an empty body"
	}
	if scanErr != nil {
		return scanErr.Error()
	}
	if route.expect != nil && !route.expect(r.document) {
		return "the reply is not what the profile expects"
	}
	if problem := route.check(r); problem != "" {
		return problem
	}
	if err := r.document.CheckLists(); err != nil {
		return err.Error()
	}
	return ""
}
