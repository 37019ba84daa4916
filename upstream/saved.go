package upstream

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
)

// Map maps saved replies, one for each call in the profile's order, with no
// network. Calls at the end may be left out, and then give no rows. An empty id
// means every hotel that the first reply names, or one result without an id if an outcome rules that reply out.
// The replies of each further language
// follow those of the first. No dictionary is read, so their codes are among the dropped values.
func (p *Profile) Map(id string, replies [][]byte) ([]Result, error) {
	if len(replies) == 0 || len(replies) > len(p.everyCall) {
		return nil, fmt.Errorf("got %d replies; give one for each call of %s, in order: it has %d", len(replies), p.name, len(p.everyCall))
	}
	replies = slices.Clone(replies)
	for i, saved := range replies {
		// Windows shells save UTF-16.
		if bytes.HasPrefix(saved, []byte{0xFF, 0xFE}) || bytes.HasPrefix(saved, []byte{0xFE, 0xFF}) {
			replies[i], _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
		} else {
			replies[i] = p.charset.decode(saved)
		}
	}
	ids := []string{id}
	if id == "" {
		// A reply that an outcome rules out need name no hotel.
		first := p.calls[0].interpretSaved(replies[0], ids)
		if first.document.Release(); first.ruledOut {
			results, drafts := p.newDrafts(ids)
			drafts[0].take(p.calls[0], first, 0)
			return results, nil
		}
		var err error
		if ids, err = p.calls[0].namedIn(replies[0]); err != nil {
			return nil, fmt.Errorf("%s of the profile %s: %w", p.calls[0].Label, p.name, err)
		}
	} else if err := model.CheckID(id); err != nil {
		return nil, err
	}

	results, drafts := p.newDrafts(ids)
	for i, saved := range replies {
		c := p.everyCall[i]
		r := c.interpretSaved(saved, ids)
		defer r.document.Release()
		for k, d := range drafts {
			switch {
			case !d.needs(c):
			case r.Outcome == attempt.Succeeded && r.hotels[k] == 0:
				d.take(c, &reply{Result: attempt.Result{Outcome: attempt.Failed, Cause: notNamed}, attempts: 1}, k)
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
func (route *route) interpretSaved(saved []byte, ids []string) *reply {
	r := &reply{Result: attempt.Result{Status: http.StatusOK}, ids: ids, attempts: 1}
	if route.interpret(r, saved); r.ruledOut {
		r.Detail = "the profile's outcomes make it " + string(r.Outcome)
	} else if r.Outcome == attempt.Failed {
		r.Detail = syntaxProblem(saved)
	}
	return r
}

func (c *call) namedIn(saved []byte) ([]string, error) {
	if c.id == nil {
		return nil, errors.New("its replies do not name their hotel, so give the id")
	}
	document, err := c.schema.Scan(saved, maxValuesPerReply)
	if errors.Is(err, jsonpath.ErrInvalid) {
		return nil, fmt.Errorf("%w: %s", err, syntaxProblem(saved))
	} else if err != nil {
		return nil, err
	}
	defer document.Release()
	var ids []string
	wrongKey := "root"
	c.eachHotel(document, func(named []byte, _ jsonpath.Value) {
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

// syntaxProblem says where a saved reply stops being JSON, or "" if it is JSON.
func syntaxProblem(saved []byte) string {
	saved = bytes.TrimPrefix(saved, []byte("\uFEFF"))
	problem, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(saved, new(json.RawMessage)))
	if !ok {
		return ""
	}
	return fmt.Sprintf("line %d: %v", 1+bytes.Count(saved[:problem.Offset], []byte("\n")), problem)
}
