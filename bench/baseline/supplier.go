package baseline

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Supplier is a plain client of the reference API.
type Supplier struct {
	baseURL, apiKey string
	client          *http.Client
	buffers         sync.Pool
}

// NewSupplier returns a client that keeps a connection open for each fetcher.
func NewSupplier(baseURL, apiKey string) *Supplier {
	return &Supplier{
		baseURL: baseURL,
		apiKey:  apiKey,
		client:  &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
		buffers: sync.Pool{New: func() any { return new(bytes.Buffer) }},
	}
}

// get passes a reply's body to use, which must not keep it.
func (s *Supplier) get(ctx context.Context, path string, use func(body []byte) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.baseURL+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("X-API-Key", s.apiKey)
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("GET %s: %s", path, response.Status)
	}
	body := s.buffers.Get().(*bytes.Buffer)
	defer s.buffers.Put(body)
	body.Reset()
	if _, err := body.ReadFrom(response.Body); err != nil {
		return err
	}
	return use(body.Bytes())
}

func (s *Supplier) list(ctx context.Context, ids chan<- string) error {
	for path := "/v1/hotels?limit=1000"; ; {
		var page struct {
			Hotels     []struct{ ID string }
			NextCursor *string `json:"next_cursor"`
		}
		if err := s.get(ctx, path, func(body []byte) error { return json.Unmarshal(body, &page) }); err != nil {
			return err
		}
		for _, listed := range page.Hotels {
			if err := send(ctx, ids, listed.ID); err != nil {
				return err
			}
		}
		if page.NextCursor == nil {
			return nil
		}
		path = "/v1/hotels?limit=1000&cursor=" + url.QueryEscape(*page.NextCursor)
	}
}

// forEachID hands the listing out to so many goroutines while it is still being read.
func (s *Supplier) forEachID(ctx context.Context, fetchers int, do func(ctx context.Context, id string) error) error {
	group, ctx := errgroup.WithContext(ctx)
	ids := make(chan string, 1000)
	group.Go(func() error {
		defer close(ids)
		return s.list(ctx, ids)
	})
	for range fetchers {
		group.Go(func() error {
			for id := range ids {
				if err := do(ctx, id); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (s *Supplier) forEachHotel(ctx context.Context, fetchers int, do func(context.Context, *hotel) error) error {
	return s.forEachID(ctx, fetchers, func(ctx context.Context, id string) error {
		h := new(hotel)
		if err := s.bothCalls(ctx, id, func(body []byte) error { return json.Unmarshal(body, h) }); err != nil {
			return err
		}
		return do(ctx, h)
	})
}

func (s *Supplier) bothCalls(ctx context.Context, id string, use func(body []byte) error) error {
	path := "/v1/hotels/" + url.PathEscape(id)
	if err := s.get(ctx, path, use); err != nil {
		return err
	}
	return s.get(ctx, path+"/content", use)
}

func send[T any](ctx context.Context, channel chan<- T, value T) error {
	select {
	case channel <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
