package profile

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/split"
)

// These bound the JSON values that are kept of a reply, at about 24 bytes each.
const MaxValuesPerHotel, MaxValuesPerReply = 100_000, 4_000_000

// Reply is what an attempt brought.
type Reply struct {
	attempt.Result
	IDs      []string // that were asked for; nil for a listing
	URL      *url.URL
	Latency  time.Duration // until the last byte
	Attempts int           // of the request, this one included

	RuledOut bool // one of the profile's outcomes overruled a good status
	Empty    bool // it succeeded with nothing, which does not prove that there is nothing
	NotJSON  bool // it failed because its body is not valid JSON

	Header   http.Header
	Document *jsonpath.Document // nil unless it succeeded, and may be nil if it ended or is empty
	File     *http.Response     // set if the route IsFile and it succeeded; its body is still to be read
	Ended    bool               // the outcomes say that no page follows
	Hotels   []jsonpath.Value   // one for each id; zero if the reply left it out
	spare    [1]jsonpath.Value  // saves allocating Hotels for a single id
}

// Scan reads a reply in the profile's format. It takes JSON in any case: what is left of a page is that, and so are many errors.
func (route *Route) Scan(body []byte, maxValues int) (*jsonpath.Document, error) {
	isXML := bytes.HasPrefix(split.Signs(body), []byte("<"))
	if route.Schema.XML && isXML {
		var err error
		if body, err = split.WholeXML(body, route.Schema); err != nil {
			return nil, split.ErrXML
		}
	}
	d, err := route.Schema.Scan(body, maxValues)
	if route.Schema.XML && errors.Is(err, jsonpath.ErrInvalid) {
		return nil, split.ErrXML
	}
	return d, err
}

// Interpret works out a reply's outcome from its status, header and whole body.
func (route *Route) Interpret(r *Reply, body []byte) {
	maxValues := MaxValuesPerReply
	if r.IDs != nil {
		maxValues = min(maxValues, len(r.IDs)*MaxValuesPerHotel)
	}
	var err error
	r.Document, err = route.Scan(body, maxValues)
	r.Outcome = route.classify(r, body)
	switch r.Outcome {
	case endOfPages:
		r.Outcome, r.Ended = attempt.Succeeded, true
		if r.Status/100 == 2 && err == nil {
			return // it may hold the last items
		}
	case nothingFound:
		r.Outcome, r.Empty = attempt.Succeeded, true
		r.Hotels = make([]jsonpath.Value, len(r.IDs))
	case attempt.Succeeded:
		r.Cause = route.problem(r, body, err)
		if r.Cause == "" {
			return
		}
		r.Outcome, r.Permanent = attempt.Failed, errors.Is(err, jsonpath.ErrTooMany)
		r.NotJSON = errors.Is(err, jsonpath.ErrInvalid) && len(bytes.TrimSpace(body)) > 0
	default:
		r.Cause = "HTTP " + strconv.Itoa(r.Status)
		if r.Status/100 == 2 {
			r.Cause, r.RuledOut = r.Cause+" with an error in the body", true
		}
		r.Permanent = r.Outcome == attempt.Failed && r.Status/100 == 4 &&
			r.Status != http.StatusRequestTimeout && r.Status != http.StatusTooEarly && r.Status != http.StatusTooManyRequests
	}
	r.Document.Release()
	r.Document = nil
}

// problem says why a reply with a good status does not count, or "".
func (route *Route) problem(r *Reply, body []byte, scanErr error) string {
	if scanErr != nil && len(bytes.TrimSpace(body)) == 0 {
		return "HTTP " + strconv.Itoa(r.Status) + " with an empty body"
	}
	if errors.Is(scanErr, jsonpath.ErrInvalid) && bytes.HasPrefix(split.Signs(body), []byte("<?xml")) {
		return scanErr.Error() + ", but XML; if the supplier always sends that, set replies: xml"
	}
	if scanErr != nil {
		return scanErr.Error()
	}
	if route.expect != nil && !route.expect(r.Document) {
		return "the reply is not what the profile expects"
	}
	if problem := route.check(r); problem != "" {
		return problem
	}
	if err := r.Document.CheckLists(); err != nil {
		return err.Error()
	}
	return ""
}
