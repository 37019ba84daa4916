package upstream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

// Map maps saved replies with no network: one for each call in the profile's order, and then those
// of each further language. Calls at the end may be left out, and then give no rows. An empty id means
// every hotel that the first reply names, or one result without an id if an outcome rules that reply out.
// No dictionary is read, so their codes are among the dropped values.
func Map(p *Profile, id string, replies [][]byte) ([]Result, error) {
	if len(replies) == 0 || len(replies) > len(p.EveryCall) {
		return nil, fmt.Errorf("got %d replies; give one for each call of %s, in order: it has %d", len(replies), p.Name(), len(p.EveryCall))
	}
	replies = slices.Clone(replies)
	for i, saved := range replies {
		replies[i] = p.Charset.Decode(saved)
	}
	ids := []string{id}
	if id == "" {
		// A reply that an outcome rules out need name no hotel.
		first := interpretSaved(&p.Calls[0].Route, replies[0], ids)
		first.Document.Release()
		if first.RuledOut {
			results, drafts := newDrafts(p, ids)
			drafts[0].take(p.Calls[0], first, 0)
			return results, nil
		}
		var err error
		if ids, err = idsNamedIn(p.Calls[0], replies[0]); err != nil {
			return nil, fmt.Errorf("%s of the profile %s: %w", p.Calls[0].Label, p.Name(), err)
		}
	} else if err := model.CheckID(id); err != nil {
		return nil, err
	}

	results, drafts := newDrafts(p, ids)
	for i, saved := range replies {
		c := p.EveryCall[i]
		r := interpretSaved(&c.Route, saved, ids)
		defer r.Document.Release()
		for k, d := range drafts {
			switch {
			case !d.needs(c):
			case r.Outcome == attempt.Succeeded && r.Hotels[k] == 0 && c.Language == 0:
				d.take(c, &profile.Reply{Result: attempt.Result{Outcome: attempt.Failed, Cause: profile.NotNamed}, Attempts: 1}, k)
			default:
				d.take(c, r, k)
			}
		}
	}
	for _, d := range drafts {
		d.buildRecord()
	}
	return results, nil
}

// interpretSaved takes a saved reply for one with status 200 and no headers.
func interpretSaved(route *profile.Route, saved []byte, ids []string) *profile.Reply {
	r := &profile.Reply{Result: attempt.Result{Status: http.StatusOK}, IDs: ids, Attempts: 1}
	route.Interpret(r, saved)
	if r.RuledOut {
		r.Detail = "the profile's outcomes make it " + string(r.Outcome)
	} else if r.Outcome == attempt.Failed {
		r.Detail = syntaxProblem(route, saved)
	}
	return r
}

func idsNamedIn(c *profile.Call, saved []byte) ([]string, error) {
	if c.ID == nil {
		return nil, errors.New("its replies do not name their hotel, so give the id")
	}
	document, err := c.Scan(saved, profile.MaxValuesPerReply)
	if errors.Is(err, jsonpath.ErrInvalid) || errors.Is(err, split.ErrXML) {
		return nil, fmt.Errorf("%w: %s", err, syntaxProblem(&c.Route, saved))
	} else if err != nil {
		return nil, err
	}
	defer document.Release()
	var ids []string
	wrongKey := "root"
	c.EachHotel(document, func(named []byte, _ jsonpath.Value) {
		wrongKey = "id"
		if id := string(named); model.CheckID(id) == nil && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	})
	if ids == nil {
		return nil, fmt.Errorf("the reply names no hotel, as the call's %s finds nothing in it; check that, and the order of the replies", wrongKey)
	}
	return ids, nil
}

// syntaxProblem says where a saved reply stops being JSON or XML, or "" if it does not.
func syntaxProblem(route *profile.Route, saved []byte) string {
	if route.Schema.XML {
		if _, err := split.WholeXML(saved, route.Schema); err != nil {
			return err.Error()
		}
		return ""
	}
	saved = bytes.TrimPrefix(saved, []byte("\uFEFF"))
	problem, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(saved, new(json.RawMessage)))
	if !ok {
		return ""
	}
	return fmt.Sprintf("line %d: %v", 1+bytes.Count(saved[:problem.Offset], []byte("\n")), problem)
}

// MapBulk is like Client.Read for a saved page or file, with no network and so no dictionaries.
func MapBulk(ctx context.Context, p *Profile, saved io.Reader, name string, maxHotelBytes int, emit func(Portion) error) error {
	if p.Bulk == nil {
		return errNoBulk(p)
	}
	if name == StandardInput {
		name = ""
	}
	m := &entryMapper{profile: p, source: p.Bulk.Sources[0], limit: maxHotelBytes, redactor: &request.Redactor{}}
	_, err := m.readSaved(ctx, fileReading{File: bulk.NamedFile(saved, name, 0)}, name, emit)
	return err
}
