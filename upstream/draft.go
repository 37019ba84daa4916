package upstream

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/mapping"
)

// draft gathers one hotel's replies until its record can be built.
type draft struct {
	*Result
	profile      *Profile
	dictionaries mapping.Dictionaries
	languages    []replies // one for each language in use
	unanswered   []int     // the optional calls that gave nothing in the first language
	unknown      model.Set
	finished     bool // no further call is needed
}

// replies are a hotel's in one language.
type replies struct {
	parts   []mapping.Part
	failure *Failure // of a further language
}

func newDrafts(p *Profile, ids []string) ([]Result, []*draft) {
	results, drafts := make([]Result, len(ids)), make([]*draft, len(ids))
	for i, id := range ids {
		results[i].ID = id
		drafts[i] = &draft{Result: &results[i], profile: p, languages: make([]replies, len(p.languages))}
		drafts[i].languages[0].parts = make([]mapping.Part, 0, len(p.calls))
	}
	return results, drafts
}

// needs reports whether the call's reply could still be used.
func (d *draft) needs(c *call) bool {
	return !d.finished && d.languages[c.language].failure == nil && !slices.Contains(d.unanswered, c.Index)
}

func needing(c *call, drafts []*draft) []*draft {
	if c.language == 0 {
		return drafts
	}
	return slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return !d.needs(c) })
}

// take adds the result of a call in which the hotel was the index-th id.
func (d *draft) take(c *call, r *reply, index int) {
	if r.Outcome == attempt.Succeeded && c.isGone(r.document, r.hotels[index]) {
		r = &reply{Result: attempt.Result{Outcome: attempt.Gone, Cause: "the reply says that the hotel is gone"}, attempts: r.attempts}
	}
	switch {
	case r.Outcome == attempt.Succeeded:
		for i, tables := range c.tables {
			if tables != nil {
				d.languages[i].parts = append(d.languages[i].parts, mapping.Part{Tables: tables, Document: r.document, Hotel: r.hotels[index], Dictionaries: d.dictionaries})
			}
		}
	case c.language > 0:
		d.languages[c.language].failure = failureOf(c, r)
	case r.Outcome == attempt.Gone:
		d.Gone, d.finished, d.unanswered = !c.optional, !c.optional, append(d.unanswered, c.Index)
	default:
		d.Failure, d.finished, d.unanswered = failureOf(c, r), !c.optional, append(d.unanswered, c.Index)
		d.unknown |= c.tables[0].Feeds
	}
}

func failureOf(c *call, r *reply) *Failure {
	return &Failure{Cause: c.Label + ": " + r.Cause, Detail: c.Label + ": " + r.Describe(), Attempts: r.attempts}
}

func (d *draft) buildRecord() {
	if d.finished {
		return
	}
	var err error
	if d.Record, err = mapping.Record(d.profile.model, d.ID, d.languages[0].parts, d.unknown, d.translations()...); err != nil {
		d.Failure = &Failure{Cause: err.Error(), Detail: err.Error(), Attempts: 1}
	}
}

// translations returns every further language. One that failed speaks for no table, and is named in the Failure.
func (d *draft) translations() (all []mapping.Translation) {
	var alsoFailed []string
	for i, l := range d.languages[1:] {
		t := mapping.Translation{Language: d.profile.languages[i+1].name}
		switch {
		case l.failure == nil:
			t.Parts, t.Tables = l.parts, d.profile.translated&^d.unknown
		case d.Failure == nil:
			d.Failure = l.failure
		default:
			alsoFailed = append(alsoFailed, t.Language)
		}
		all = append(all, t)
	}
	if alsoFailed != nil {
		d.Failure.Detail = oneLine(d.Failure.Detail) + " (also failed: " + shortList(alsoFailed) + ")"
	}
	return all
}

// shortList keeps a Failure's Detail within its length.
func shortList(names []string) string {
	const maxBytes = 150
	list := strings.Join(names, ", ")
	if len(list) > maxBytes {
		return list[:maxBytes] + "…"
	}
	return list
}
