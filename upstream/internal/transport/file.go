package transport

import (
	"maps"
	"net/http"
	"time"

	"hotelsync/upstream/internal/attempt"
)

// addFileHeader copies the header first, as requests share it.
func (q Query) addFileHeader(r *http.Request) {
	if q.FileHeader != nil {
		r.Header = r.Header.Clone()
		maps.Copy(r.Header, q.FileHeader)
	}
}

// leadsToFile reports whether a reply is for the download to deal with: the file, a part of it, or the way to it.
func (q Query) leadsToFile(response *http.Response) bool {
	switch status := response.StatusCode; {
	case !q.route.IsFile:
		return false
	case status == http.StatusPreconditionFailed, status == http.StatusRequestedRangeNotSatisfiable:
		return q.FileHeader.Get("Range") != ""
	case status/100 == 3:
		return response.Header.Get("Location") != ""
	default:
		return status == http.StatusOK || status == http.StatusPartialContent
	}
}

// handOver ends the attempt with a response whose body is still to be read. A probe does not want it.
func (x *Exchange) handOver(response *http.Response) {
	r := x.Reply
	r.Outcome, r.Status, r.Header, r.Latency = attempt.Succeeded, response.StatusCode, response.Header, time.Since(r.SentAt)
	if x.FileHeader == nil {
		_ = response.Body.Close()
		x.cancel()
		return
	}
	r.File = response // its context ends with the download's
}
