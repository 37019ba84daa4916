package simulator

import (
	"cmp"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const maxPageSize = 1000

// workspace is the memory that one reply needs.
type workspace struct {
	hotel Hotel
	body  []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// reply is the answer to a call when no passing fault is in the way. The body lives in space.
func (c *catalogue) reply(space *workspace, call Call) (status int, body []byte) {
	switch call.Endpoint {
	case Listing:
		return c.listingPage(space, call)
	case Pages:
		return c.page(space, call)
	case DumpLink, DumpFile:
		return c.dumpReply(call)
	}
	if !Speaks(call.Language) {
		return http.StatusBadRequest, errorBody("unknown language")
	}
	number := numberOf(call.HotelID)
	if !c.exists(number) {
		return http.StatusNotFound, errorBody("no such hotel")
	}
	if c.brokenEndpoints(number)&call.Endpoint != 0 {
		return http.StatusInternalServerError, errorBody("the hotel's record cannot be read")
	}
	h := c.generate(&space.hotel, number, call.Endpoint).In(call.Language)
	if call.Endpoint == Details {
		space.body = appendDetails(space.body[:0], h)
	} else {
		space.body = appendContent(space.body[:0], h)
	}
	return http.StatusOK, space.body
}

// listingPage uses the number of the last hotel looked at as its cursor.
func (c *catalogue) listingPage(space *workspace, call Call) (status int, body []byte) {
	limit, err := strconv.Atoi(cmp.Or(call.Limit, "1000"))
	if err != nil || limit < 1 || limit > maxPageSize {
		return http.StatusBadRequest, errorBody("limit must be between 1 and 1000")
	}
	number, err := strconv.Atoi(cmp.Or(call.Cursor, "0"))
	if err != nil || number < 0 {
		return http.StatusBadRequest, errorBody("unknown cursor")
	}
	firstNight := 1
	if call.ChangedSince != "" {
		since, err := time.Parse(time.RFC3339, call.ChangedSince)
		if err != nil {
			return http.StatusBadRequest, errorBody("changed_since must be an RFC 3339 time")
		}
		firstNight = c.firstNightWithin(time.Since(since))
	}

	b := append(space.body[:0], `{"hotels":[`...)
	for found := 0; found < limit && number < c.lastNumber(); {
		number++
		if !c.listed(number) || c.lastChanged(number) < firstNight {
			continue
		}
		if found++; found > 1 {
			b = append(b, ',')
		}
		b = append(appendID(append(b, `{"id":"`...), number), `"}`...)
	}
	nextCursor := ""
	if number < c.lastNumber() {
		nextCursor = strconv.Itoa(number)
	}
	b = appendText(b, `],"next_cursor":`, nextCursor)
	space.body = append(appendInt(b, `,"total":`, new(c.totalHint(firstNight))), '}')
	return http.StatusOK, space.body
}

func errorBody(message string) []byte { return append(appendText(nil, `{"error":`, message), '}') }

var jsonContentType = []string{"application/json"}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	writeHeader(w, status, len(body))
	_, _ = w.Write(body) // A client that has left is not the supplier's concern.
}

func writeHeader(w http.ResponseWriter, status, length int) {
	header := w.Header()
	header["Content-Type"] = jsonContentType
	header["Content-Length"] = []string{strconv.Itoa(length)}
	w.WriteHeader(status)
}
