package upstream

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
)

// Fetch makes every call for the hotels and returns one Result for each id, in
// order. Its error is ctx's or a *Halt, and then it has no results.
func (c *Client) Fetch(ctx context.Context, ids []string) ([]Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !c.profile.HasCalls() {
		return nil, fmt.Errorf("the profile %s has no calls; its hotels come through bulk", c.profile.Name())
	}
	entries, err := c.needDictionaries(ctx, c.profile.CallDictionaries)
	if err != nil {
		return nil, err
	}
	asker := &asker{client: c, ctx: ctx}
	results, drafts := newDrafts(c.profile, ids)
	for _, d := range drafts {
		d.dictionaries = mapping.Dictionaries{Entries: entries, Ask: asker.ask}
		if err := model.CheckID(d.ID); err != nil {
			d.Failure, d.finished = &Failure{Cause: err.Error(), Detail: err.Error()}, true
		}
	}
	f := fetch{client: c, documents: make([]*jsonpath.Document, 0, 2)}
	defer f.release()
	for _, call := range c.profile.EveryCall {
		drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return d.finished })
		if err := f.callAll(ctx, call, needing(call, drafts)); err != nil {
			return nil, err
		}
	}
	for _, d := range drafts {
		d.buildRecord()
		if err := asker.err(); err != nil {
			return nil, err
		}
		if d.Record != nil && d.Failure == nil {
			c.monitor.NoteHealthy(d.ID)
		}
	}
	return results, nil
}

// fetch holds the replies of one Fetch until its records are built.
type fetch struct {
	client    *Client
	mu        sync.Mutex
	documents []*jsonpath.Document
}

func (f *fetch) release() {
	for _, document := range f.documents {
		document.Release()
	}
}

// callAll sends a group's requests side by side, since a profile that mixes calls
// for many hotels with calls for one has too few fetchers to fill the quota.
func (f *fetch) callAll(ctx context.Context, c *profile.Call, drafts []*draft) error {
	if len(drafts) == 1 {
		return f.call(ctx, c, drafts, withRetries)
	}
	requests, untilError := errgroup.WithContext(ctx)
	requests.SetLimit(f.client.requestsPerFetch())
	var panicked atomic.Pointer[string]
	for len(drafts) > 0 {
		size := min(len(drafts), c.MaxIDs)
		// A supplier would read an id with a comma, among others, as two.
		if i := slices.IndexFunc(drafts[:size], func(d *draft) bool { return strings.Contains(d.ID, ",") }); i >= 0 {
			size = max(i, 1)
		}
		part := drafts[:size]
		requests.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
					panicked.Store(new(err.Error()))
				}
			}()
			return f.call(untilError, c, part, withRetries)
		})
		drafts = drafts[size:]
	}
	err := requests.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause) // on the caller's goroutine, which can recover
	}
	return err
}

// call makes one request. A hotel counts as failed or gone only after a request for
// it alone, so a group that fails is halved, and hotels that a reply lacks are asked for singly.
func (f *fetch) call(ctx context.Context, c *profile.Call, drafts []*draft, effort effort) error {
	ids := make([]string, len(drafts))
	for i, d := range drafts {
		ids[i] = d.ID
	}
	if len(ids) == 1 {
		effort = withRetries
	}
	r, err := f.client.do(ctx, f.client.sender.NewQuery(&c.Route, request.Values{IDs: ids}), effort)
	if err != nil {
		return err
	}
	f.mu.Lock()
	f.documents = append(f.documents, r.Document)
	f.mu.Unlock()

	switch {
	case len(drafts) == 1:
		drafts[0].take(c, r, 0)
	case r.Outcome == attempt.Succeeded || r.Outcome == attempt.Gone:
		for i, d := range drafts {
			if r.Outcome == attempt.Succeeded && (r.Hotels[i] != 0 || d.hasNoText(c, r)) {
				d.take(c, r, i)
				continue
			}
			if c.Language == 0 {
				d.askedAlone = append(d.askedAlone, c.Index)
			}
			if err := f.call(ctx, c, drafts[i:i+1], withRetries); err != nil {
				return err
			}
		}
	default:
		half := len(drafts) / 2
		if err := f.call(ctx, c, drafts[:half], singleAttempt); err != nil {
			return err
		}
		return f.call(ctx, c, drafts[half:], singleAttempt)
	}
	return nil
}

// Result is what became of one hotel.
type Result struct {
	ID string
	// Record has the hotel's rows for all the tables of the profile's model. It is nil if the hotel is gone or a required call failed.
	Record *hotel.Record
	Gone   bool
	// Failure comes with rows when an optional call failed, and their Unknown then
	// names what that call feeds. So it does when a further language failed, which they then lack.
	Failure *Failure
	// Memo stands in the Record's place in a result from Client.Recall.
	Memo string
}

// Failure says why a hotel, or a part of it, could not be fetched.
type Failure struct {
	// Cause is short and holds nothing of one hotel, so that failures group by it.
	// Detail is one redacted line of printable text, at most 500 bytes long.
	Cause, Detail string
	Attempts      int
}
