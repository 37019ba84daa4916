package upstream

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/transport"
)

// draft gathers one hotel's replies until its record can be built.
type draft struct {
	*Result
	profile      *Profile
	dictionaries mapping.Dictionaries
	languages    []replies // one for each language in use
	unanswered   []int     // the optional calls that gave nothing in the first language
	unknown      model.Set
	askedAlone   []int // the calls whose reply for many left it out
	finished     bool  // no further call is needed
}

// replies are a hotel's in one language.
type replies struct {
	parts []mapping.Part
	// Of a further language:
	failure *Failure
	lacking model.Set // what the calls feed that gave no text
}

func newDrafts(p *Profile, ids []string) ([]Result, []*draft) {
	results, drafts := make([]Result, len(ids)), make([]*draft, len(ids))
	for i, id := range ids {
		results[i].ID = id
		drafts[i] = &draft{Result: &results[i], profile: p, languages: make([]replies, len(p.Languages))}
		drafts[i].languages[0].parts = make([]mapping.Part, 0, len(p.Calls))
	}
	return results, drafts
}

// needs reports whether the call's reply could still be used.
func (d *draft) needs(c *profile.Call) bool {
	return !d.finished && d.languages[c.Language].failure == nil && !slices.Contains(d.unanswered, c.Index)
}

// hasNoText reports whether a good reply that lacks the hotel is the last word on a further language.
// It is not if the first language's left the hotel out too, as a supplier that caps its replies does.
func (d *draft) hasNoText(c *profile.Call, r *profile.Reply) bool {
	return c.Language > 0 && (r.Empty || !slices.Contains(d.askedAlone, c.Index))
}

func needing(c *profile.Call, drafts []*draft) []*draft {
	if c.Language == 0 {
		return drafts
	}
	return slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return !d.needs(c) })
}

// take adds the result of a call in which the hotel was the index-th id. Only in a further language may a good reply lack it.
func (d *draft) take(c *profile.Call, r *profile.Reply, index int) {
	if r.Outcome == attempt.Succeeded && (r.Hotels[index] == 0 || c.IsGone(r.Document, r.Hotels[index])) {
		r = &profile.Reply{Result: attempt.Result{Outcome: attempt.Gone, Cause: "the reply says that the hotel is gone"}, Attempts: r.Attempts}
	}
	switch {
	case r.Outcome == attempt.Succeeded:
		for i, tables := range c.Tables {
			if tables != nil {
				d.languages[i].parts = append(d.languages[i].parts, mapping.Part{Tables: tables, Document: r.Document, Hotel: r.Hotels[index], Dictionaries: d.dictionaries})
			}
		}
	case c.Language > 0 && r.Outcome == attempt.Gone:
		d.languages[c.Language].lacking |= c.Tables[c.Language].Feeds
	case c.Language > 0:
		d.languages[c.Language].failure = failureOf(c, r)
	case r.Outcome == attempt.Gone:
		d.Gone, d.finished, d.unanswered = !c.Optional, !c.Optional, append(d.unanswered, c.Index)
	default:
		d.Failure, d.finished, d.unanswered = failureOf(c, r), !c.Optional, append(d.unanswered, c.Index)
		d.unknown |= c.Tables[0].Feeds
	}
}

func failureOf(c *profile.Call, r *profile.Reply) *Failure {
	return &Failure{Cause: c.Label + ": " + r.Cause, Detail: c.Label + ": " + r.Describe(), Attempts: r.Attempts}
}

func (d *draft) buildRecord() {
	if d.finished {
		return
	}
	var err error
	if d.Record, err = mapping.Record(d.profile.Model(), d.ID, d.languages[0].parts, d.unknown, d.translations()...); err != nil {
		d.Failure = &Failure{Cause: err.Error(), Detail: err.Error(), Attempts: 1}
	}
}

// translations returns every further language. One that failed speaks for no table, and is named in the Failure.
func (d *draft) translations() (all []mapping.Translation) {
	var alsoFailed []string
	for i, l := range d.languages[1:] {
		t := mapping.Translation{Language: d.profile.Languages[i+1].Name}
		switch {
		case l.failure == nil:
			t.Parts, t.Tables = l.parts, d.profile.Translated&^d.unknown&^l.lacking
		case d.Failure == nil:
			d.Failure = l.failure
		default:
			alsoFailed = append(alsoFailed, t.Language)
		}
		all = append(all, t)
	}
	if alsoFailed != nil {
		d.Failure.Detail = transport.OneLine(d.Failure.Detail) + " (also failed: " + shortList(alsoFailed) + ")"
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
