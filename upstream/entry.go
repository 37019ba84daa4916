package upstream

import (
	"context"
	"errors"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/transport"
)

// entryMapper turns the entries of a file or a page into results. It is safe for concurrent use.
type entryMapper struct {
	profile      *Profile
	source       *profile.BulkSource
	limit        int // of an entry's bytes
	suppliers    int // that share the process's memory
	redactor     *request.Redactor
	dictionaries mapping.Dictionaries
	// Without recall, records get no Source.
	recall func(sources []uint64) map[uint64]Result
	digest uint64
}

func (m *entryMapper) mapAll(entries []split.Entry) Portion {
	portion := Portion{Results: make([]Result, 0, len(entries))}
	sources := make([]uint64, len(entries))
	var recalled map[uint64]Result
	if m.recall != nil {
		sources = sourcesOf(entries, m.digest)
		recalled = m.recall(sources)
	}
	for i, e := range entries {
		if result, found := recalled[sources[i]]; found {
			portion.Results = append(portion.Results, result)
		} else {
			m.add(&portion, e, sources[i])
		}
	}
	return portion
}

func (m *entryMapper) shapeOf(e split.Entry) *profile.EntryShape {
	if e.Wrapped {
		return m.source.Item
	}
	return m.source.Line
}

// run maps what read adds to the queue, and emits each batch that holds anything.
func (m *entryMapper) run(ctx context.Context, read func(context.Context, *bulk.Queue[Portion]) error, emit func(Portion) error) error {
	return bulk.Stages[Portion]{Suppliers: m.suppliers, Read: read, Map: m.mapAll, Redact: m.redactor.Text, Emit: func(p Portion, expected int) error {
		if len(p.Results)+len(p.Unidentified) == 0 {
			return nil
		}
		p.Expected = expected
		return emit(p)
	}}.Run(ctx)
}

// appendIDs reads no more of an entry than its ids.
func (m *entryMapper) appendIDs(ids []string, e split.Entry) []string {
	idOnly := m.shapeOf(e).IDOnly
	d, _ := idOnly.Schema.Scan(e.Text, profile.MaxValuesPerHotel)
	if d == nil {
		return ids
	}
	defer d.Release()
	idOnly.EachHotel(d, func(id []byte, _ jsonpath.Value) {
		if len(id) > 0 {
			ids = append(ids, string(id))
		}
	})
	return ids
}

// add takes no id from an entry that is not whole JSON: it may be two hotels run together.
func (m *entryMapper) add(into *Portion, e split.Entry, source uint64) {
	unidentified := func(problem string) { into.Unidentified = append(into.Unidentified, e.Place()+" "+problem) }
	if e.TooLarge {
		unidentified("is larger than HOTELSYNC_MAX_REPLY_MB allows")
		return
	}
	if e.Problem != "" {
		unidentified(e.Problem)
		return
	}
	shape := m.shapeOf(e)
	c := shape.Call
	d, problem := c.Schema.Scan(e.Text, profile.MaxValuesPerHotel)
	if errors.Is(problem, jsonpath.ErrTooMany) {
		c, problem = shape.IDOnly, errors.New("the hotel holds too many values")
		d, _ = c.Schema.Scan(e.Text, profile.MaxValuesPerHotel)
	} else if problem == nil {
		problem = d.CheckLists()
	}
	if d == nil {
		unidentified("is not whole, valid JSON")
		return
	}
	defer d.Release()
	d.Numbers = e.Numbers
	m.redactor.Data(d)
	found := make([]jsonpath.Value, 0, 1)
	c.Roots[0].Each(d, func(v jsonpath.Value) bool {
		found = append(found, v)
		return true
	})
	// A source stands for one hotel, and does not cover what the supplier says of a code when it is asked.
	if len(found) > 1 {
		source = 0
	}
	dictionaries := mapping.Dictionaries{Entries: m.dictionaries.Entries, Ask: func(id mapping.DictionaryID, code []byte) ([]byte, error) {
		if m.profile.Dictionaries.CanAsk(id) {
			source = 0
		}
		return m.dictionaries.Ask(id, code)
	}}
	for _, v := range found {
		d.Enter(v)
		result := Result{ID: string(d.Text(c.ID.First(d)))}
		if result.ID == "" || !d.HasParts(v) {
			unidentified("has no id where bulk's id points")
			continue
		} else if err := model.CheckID(result.ID); err != nil {
			unidentified("has an id that cannot be stored: " + transport.OneLine(err.Error()))
			continue
		}
		err := problem
		if gone := c.IsGone(d, v); gone && c.Language > 0 {
			continue
		} else if gone {
			result.Gone, err = true, nil
		} else if err == nil {
			result.Record, err = m.record(shape, result.ID, mapping.Part{Document: d, Hotel: v, Dictionaries: dictionaries})
		}
		if err != nil {
			result.Failure = &Failure{Cause: err.Error(), Detail: e.Place() + ": " + err.Error(), Attempts: 1}
		} else if result.Record != nil {
			result.Record.Source = source
		}
		into.Results = append(into.Results, result)
	}
}

func (m *entryMapper) record(shape *profile.EntryShape, id string, part mapping.Part) (*hotel.Record, error) {
	under := func(tables *mapping.Tables) mapping.Part {
		part.Tables = tables
		return part
	}
	var translations []mapping.Translation
	for i, tables := range shape.Tables[1:] {
		t := mapping.Translation{Language: m.profile.Languages[i+1].Name}
		if tables != nil {
			t.Parts, t.Tables = []mapping.Part{under(tables)}, tables.Feeds
		}
		translations = append(translations, t)
	}
	if shape.Language > 0 {
		return mapping.Translations(m.profile.Model(), id, under(shape.Whole), translations...)
	}
	return mapping.Record(m.profile.Model(), id, []mapping.Part{under(shape.Tables[0])}, 0, translations...)
}
