package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"hotelsync/internal/ledger"
)

// readBody takes no body for {}. It refuses a query and unknown fields, because
// a misplaced or misspelt filter would widen the request to all hotels.
func readBody[T any](r *http.Request) (body T, err error) {
	if r.URL.RawQuery != "" {
		return body, badRequest("this request takes a JSON body, and no query")
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&body); err == nil {
		if _, err = decoder.Token(); err == nil {
			err = errors.New("more follows the object")
		}
	}
	if errors.Is(err, io.EOF) {
		return body, nil
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return body, refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d bytes", maxBodyBytes)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return body, badRequest("%s cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if ok {
		return body, badRequest("the body must be a JSON object")
	}
	return body, badRequest("cannot read the body: %.200s", strings.TrimPrefix(err.Error(), "json: "))
}

// readQuery refuses parameters other than the known ones.
func readQuery(r *http.Request, known ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, badRequest("cannot read the query: %s", err)
	}
	for name := range query {
		if !slices.Contains(known, name) {
			return nil, badRequest("unknown parameter %.40q; there are %s", name, strings.Join(known, ", "))
		}
	}
	return query, nil
}

func intParameter(query url.Values, name string, fallback, lowest, highest int) (int, error) {
	if !query.Has(name) {
		return fallback, nil
	}
	n, err := strconv.Atoi(query.Get(name))
	if err != nil || n < lowest || n > highest {
		return 0, badRequest("%s must be a whole number from %d to %d", name, lowest, highest)
	}
	return n, nil
}

// runID never returns 0, which the engine takes for "whichever run is active".
func runID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil || id < 1 {
		return 0, ledger.ErrNoRun
	}
	return id, nil
}

// checkNotEmpty refuses an empty list, which the engine would take for all hotels.
func checkNotEmpty(hotelIDs []string) error {
	if hotelIDs != nil && len(hotelIDs) == 0 {
		return badRequest("hotel_ids is empty; leave it out to mean all hotels")
	}
	return nil
}
