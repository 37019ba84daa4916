package upstream

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/paging"
)

// asker asks the supplier for the codes that dictionaries lack, during one Fetch or Read.
type asker struct {
	client *Client
	ctx    context.Context
	ended  atomic.Pointer[error]
}

// question is a code that a dictionary lacks.
type question struct {
	dictionary mapping.DictionaryID
	code       string
}

// answer has no value if the supplier does not know the code either.
type answer struct {
	value   []byte
	failure error
}

// err is ctx's error or the *Halt that has cut a question short. The hotels that were being mapped then count for nothing.
func (a *asker) err() error {
	if err := a.ended.Load(); err != nil {
		return *err
	}
	return nil
}

// guard emits nothing once a question was cut short. It calls stop at the first error, since reading ends only when mapping has.
func (a *asker) guard(emit func(Portion) error, stop func()) func(Portion) error {
	return func(p Portion) error {
		err := a.err()
		if err == nil {
			err = emit(p)
		}
		if err != nil {
			stop()
		}
		return err
	}
}

func (a *asker) ask(id mapping.DictionaryID, code []byte) ([]byte, error) {
	if !a.client.profile.Dictionaries.CanAsk(id) {
		return nil, nil
	}
	found, err := a.client.answerOnce(a.ctx, question{id, string(code)})
	if err != nil {
		a.ended.CompareAndSwap(nil, &err)
		return nil, err
	}
	return found.value, found.failure
}

// answerOnce keeps failures too, or each of a town's hotels would spend the retries again.
func (c *Client) answerOnce(ctx context.Context, q question) (answer, error) {
	if known, ok := c.answers.Load(q); ok {
		return known.(answer), nil
	}
	if err := c.readingDictionaries.Acquire(ctx, 1); err != nil {
		return answer{}, err
	}
	defer c.readingDictionaries.Release(1)
	if known, ok := c.answers.Load(q); ok {
		return known.(answer), nil
	}
	found, err := c.askSupplier(ctx, q)
	if err == nil {
		c.answers.Store(q, found)
	}
	return found, err
}

func (c *Client) askSupplier(ctx context.Context, q question) (answer, error) {
	l, entries := c.profile.Dictionaries.CompileAsk(q.dictionary)
	read := map[string]string{}
	_, err := c.walker().Walk(ctx, paging.Plan{Listing: l, Value: q.code, Items: func(d *jsonpath.Document) ([]string, int, error) {
		if d != nil {
			c.sender.Redactor.Data(d)
			entries.Read(d, read)
		}
		return l.ItemsIn(d)
	}})
	if failed, ok := errors.AsType[*paging.PageError](err); ok {
		c.options.Log.WithField("code", q.code).Warn(failed)
		return answer{failure: fmt.Errorf("the %s has failed; the log has the reply", l.Label)}, nil
	}
	return answer{value: []byte(read[q.code])}, err
}
