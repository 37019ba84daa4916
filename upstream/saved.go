package upstream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/request"
)

// Map maps saved replies with no network: one for each call in the profile's order, and then those
// of each further language. Calls at the end may be left out, and then give no rows. An empty id means
// every hotel that the first reply names, or one result without an id if an outcome rules that reply out.
// No dictionary is read, so their codes are among the dropped values.
func Map(p *Profile, id string, replies [][]byte) ([]Result, error) {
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
		first := interpretSaved(&p.calls[0].route, replies[0], ids)
		if first.document.Release(); first.ruledOut {
			results, drafts := newDrafts(p, ids)
			drafts[0].take(p.calls[0], first, 0)
			return results, nil
		}
		var err error
		if ids, err = idsNamedIn(p.calls[0], replies[0]); err != nil {
			return nil, fmt.Errorf("%s of the profile %s: %w", p.calls[0].Label, p.name, err)
		}
	} else if err := model.CheckID(id); err != nil {
		return nil, err
	}

	results, drafts := newDrafts(p, ids)
	for i, saved := range replies {
		c := p.everyCall[i]
		r := interpretSaved(&c.route, saved, ids)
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
func interpretSaved(route *route, saved []byte, ids []string) *reply {
	r := &reply{Result: attempt.Result{Status: http.StatusOK}, ids: ids, attempts: 1}
	if route.interpret(r, saved); r.ruledOut {
		r.Detail = "the profile's outcomes make it " + string(r.Outcome)
	} else if r.Outcome == attempt.Failed {
		r.Detail = syntaxProblem(saved)
	}
	return r
}

func idsNamedIn(c *call, saved []byte) ([]string, error) {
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

// NamesLines reports whether a file's name says that it holds JSON Lines, packed or not.
func NamesLines(name string) bool {
	return slices.Contains([]string{".jsonl", ".ndjson", ".gz", ".zst"}, strings.ToLower(filepath.Ext(name)))
}

// MapBulk is like Client.Read for a saved page or file, with no network and so no dictionaries.
// It is a page if bulk has pages, unless NamesLines holds for its name.
func MapBulk(ctx context.Context, p *Profile, saved io.Reader, name string, maxHotelBytes int, emit func(Portion) error) error {
	if p.bulk == nil {
		return errNoBulk(p)
	}
	source := p.bulk.sources[0]
	m := &entryMapper{profile: p, shape: source.line, limit: maxHotelBytes, redactor: &request.Redactor{}}
	if !p.bulk.paged || NamesLines(name) {
		return m.readFile(ctx, namedFile(saved, name, 0), time.Time{}, func() {}, emit)
	}
	m.shape = source.item
	return m.run(ctx, func(_ context.Context, q *queue[Portion]) error {
		rest, err := (&pageReader{mapper: m, lead: source.lead, queue: q}).stream(p.charset.reader(saved), 1)
		if err != nil {
			return err
		}
		r := interpretSaved(&source.route, rest, nil)
		if r.ruledOut {
			return errors.New(r.Describe())
		} else if r.Outcome != attempt.Succeeded {
			return fmt.Errorf("%s; a file with one hotel on each line must end in .jsonl", r.Cause)
		}
		r.document.Release()
		return q.release(0)
	}, emit)
}
