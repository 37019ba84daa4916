package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/paging"
	"hotelsync/upstream/internal/profile"
)

// ReadDictionaries reads those that the calls use, and with bulk also those of the bulk mapping, in
// every language in use. It returns them for UseDictionaries, or nil if there are none. One that
// fails, falls short of its total or is empty is an error.
func (c *Client) ReadDictionaries(ctx context.Context, bulk bool) ([]byte, error) {
	wanted := c.profile.CallDictionaries
	if bulk {
		wanted = profile.Union(wanted, c.profile.BulkDictionaries)
	}
	read, err := c.readDictionaries(ctx, wanted)
	if read == nil {
		return nil, err
	}
	return json.Marshal(read)
}

func (c *Client) readDictionaries(ctx context.Context, ids []mapping.DictionaryID) (all []dictionary, err error) {
	for _, group := range c.profile.Dictionaries.ByRequest(ids) {
		read, err := c.readGroup(ctx, group)
		if err != nil {
			return nil, err
		}
		all = append(all, read...)
	}
	return all, nil
}

// UseDictionaries takes what ReadDictionaries gave for the same profile and languages, before any
// hotel is mapped. Without it, a client reads its own on first use and keeps them until it is closed.
func (c *Client) UseDictionaries(content []byte) error {
	if len(content) == 0 {
		return nil
	}
	var read []dictionary
	if err := json.Unmarshal(content, &read); err != nil {
		return fmt.Errorf("decode the dictionaries: %w", err)
	}
	c.addDictionaries(read)
	return nil
}

func (c *Client) addDictionaries(read []dictionary) {
	all := mapping.DictionaryEntries{}
	maps.Copy(all, *c.dictionaries.Load())
	for _, d := range read {
		entries := make(map[string][]byte, len(d.Entries))
		for code, value := range d.Entries {
			entries[code] = []byte(value)
		}
		all[mapping.DictionaryID{Name: d.Name, Language: d.Language}] = entries
	}
	c.dictionaries.Store(&all)
}

func (c *Client) lackedDictionaries(wanted []mapping.DictionaryID) (lacked []mapping.DictionaryID) {
	for _, id := range wanted {
		if (*c.dictionaries.Load())[id] == nil {
			lacked = append(lacked, id)
		}
	}
	return lacked
}

// needDictionaries returns the client's, once it has read those wanted that it lacks. Its error is ctx's or a *Halt.
func (c *Client) needDictionaries(ctx context.Context, wanted []mapping.DictionaryID) (mapping.DictionaryEntries, error) {
	if c.lackedDictionaries(wanted) == nil {
		return *c.dictionaries.Load(), nil
	}
	if err := c.readingDictionaries.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.readingDictionaries.Release(1)
	read, err := c.readDictionaries(ctx, c.lackedDictionaries(wanted))
	if _, halted := errors.AsType[*Halt](err); halted {
		return nil, err
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, c.halter.halt(NoDictionary, "%v", err)
	}
	c.addDictionaries(read)
	return *c.dictionaries.Load(), nil
}

// dictionary is one that has been read, in the form in which workers share it.
type dictionary struct {
	Name     string            `json:"name"`
	Language int               `json:"language"`
	Entries  map[string]string `json:"entries"`
}

// readGroup reads dictionaries that share a request.
func (c *Client) readGroup(ctx context.Context, ids []mapping.DictionaryID) ([]dictionary, error) {
	specs := c.profile.Dictionaries
	l, entries := specs.Compile(ids)
	read := make([]dictionary, len(ids))
	for i, id := range ids {
		read[i] = dictionary{id.Name, id.Language, map[string]string{}}
	}
	items := func(d *jsonpath.Document) (keys []string, rows int, err error) {
		keys, rows, err = l.ItemsIn(d)
		if d == nil || err != nil {
			return nil, 0, err
		}
		c.sender.Redactor.Data(d)
		for i := range entries {
			entries[i].Read(d, read[i].Entries)
			if d.Exhausted() {
				return nil, 0, errors.New("the page is too large for its filters")
			}
		}
		return keys, rows, nil
	}
	switch count, err := c.walker().Walk(ctx, paging.Plan{Listing: l, Items: items}); {
	case err != nil:
		return nil, err
	case count.Held < count.Total:
		return nil, fmt.Errorf("the %s ended after %d of its %d entries; check its paging, or leave out a total that is only an estimate", l.Label, count.Held, count.Total)
	}
	for i, d := range read {
		if len(d.Entries) == 0 {
			return nil, fmt.Errorf("the %s came back empty; check its each, key and value", specs.Label(ids[i]))
		}
	}
	return read, nil
}
