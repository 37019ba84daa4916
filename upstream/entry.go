package upstream

import (
	"errors"
	"fmt"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
)

// entryMapper turns a file's lines, or a page's items, into results. It is safe for concurrent use.
type entryMapper struct {
	profile      *Profile
	shape        *entryShape
	limit        int // of an entry's bytes
	redactor     *request.Redactor
	dictionaries mapping.Dictionaries
}

// place says where an entry stands. A line's page is 0.
type place struct{ page, number int }

func (p place) String() string {
	if p.page == 0 {
		return fmt.Sprintf("line %d", p.number)
	}
	return fmt.Sprintf("page %d, hotel %d", p.page, p.number)
}

// add takes no id from an entry that is not whole JSON: it may be two hotels run together.
func (m *entryMapper) add(into *Portion, e split.Entry, at place) {
	nameless := func(problem string) { into.Nameless = append(into.Nameless, fmt.Sprintf("%v %s", at, problem)) }
	if e.TooLarge {
		nameless("is larger than HOTELSYNC_MAX_REPLY_MB allows")
		return
	}
	c := m.shape.call
	d, problem := c.schema.Scan(e.Text, maxValuesPerHotel)
	if errors.Is(problem, jsonpath.ErrTooMany) {
		c, problem = m.shape.idOnly, errors.New("the hotel holds too many values")
		d, _ = c.schema.Scan(e.Text, maxValuesPerHotel)
	} else if problem == nil {
		problem = d.CheckLists()
	}
	if d == nil {
		nameless("is not whole, valid JSON")
		return
	}
	defer d.Release()
	m.redactor.Data(d)
	found := make([]jsonpath.Value, 0, 1)
	c.roots[0].Each(d, func(v jsonpath.Value) bool {
		found = append(found, v)
		return true
	})
	for _, v := range found {
		d.Enter(v)
		result := Result{ID: string(d.Text(c.id.First(d)))}
		if result.ID == "" || d.Kind(v) < jsonpath.Array {
			nameless("has no id where bulk's id points")
			continue
		} else if err := model.CheckID(result.ID); err != nil {
			nameless("has an id that cannot be stored: " + oneLine(err.Error()))
			continue
		}
		err := problem
		if gone := c.isGone(d, v); gone && c.language > 0 {
			continue
		} else if gone {
			result.Gone, err = true, nil
		} else if err == nil {
			result.Record, err = m.record(result.ID, mapping.Part{Document: d, Hotel: v, Dictionaries: m.dictionaries})
		}
		if err != nil {
			result.Failure = &Failure{Cause: err.Error(), Detail: fmt.Sprintf("%v: %v", at, err), Attempts: 1}
		}
		into.Results = append(into.Results, result)
	}
}

func (m *entryMapper) record(id string, part mapping.Part) (*hotel.Record, error) {
	under := func(tables *mapping.Tables) mapping.Part {
		part.Tables = tables
		return part
	}
	var translations []mapping.Translation
	for i, tables := range m.shape.tables[1:] {
		t := mapping.Translation{Language: m.profile.languages[i+1].name}
		if tables != nil {
			t.Parts, t.Tables = []mapping.Part{under(tables)}, tables.Feeds
		}
		translations = append(translations, t)
	}
	if m.shape.language > 0 {
		return mapping.Translations(m.profile.model, id, under(m.shape.whole), translations...)
	}
	return mapping.Record(m.profile.model, id, []mapping.Part{under(m.shape.tables[0])}, 0, translations...)
}
