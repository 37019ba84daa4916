package simulator

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func get(s *Simulator, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.Header.Set("X-API-Key", "right")
	s.ServeHTTP(w, r)
	return w
}

func list(t *testing.T, s *Simulator, parameters string) (ids []string) {
	t.Helper()
	for cursor := new(""); cursor != nil; {
		var page struct {
			Hotels     []struct{ ID string }
			NextCursor *string `json:"next_cursor"`
		}
		w := get(s, "/v1/hotels?limit=7&cursor="+*cursor+parameters)
		if err := json.Unmarshal(w.Body.Bytes(), &page); err != nil || w.Code != 200 || len(page.Hotels) > 7 {
			t.Fatalf("bad page (%d, %v): %s", w.Code, err, w.Body)
		}
		for _, h := range page.Hotels {
			ids = append(ids, h.ID)
		}
		cursor = page.NextCursor
	}
	return ids
}

func wantStatuses(t *testing.T, s *Simulator, statuses map[string]int) {
	t.Helper()
	for path, want := range statuses {
		if got := get(s, path).Code; got != want {
			t.Errorf("%s: got %d, want %d", path, got, want)
		}
	}
}

func TestMarksAndBadRequests(t *testing.T) {
	s := New(Options{Hotels: 4, APIKey: "right"})
	s.Mark(Gone, ID(1))
	s.Mark(Broken, ID(2))
	s.Mark(Unlisted, ID(3))
	if got := list(t, s, ""); !slices.Equal(got, []string{ID(2), ID(4)}) {
		t.Errorf("listed %v, want hotels 2 and 4", got)
	}
	wantStatuses(t, s, map[string]int{
		"/v1/hotels/H0000001": 404, "/v1/hotels/H0000002": 500, "/v1/hotels/H0000003/content": 200,
		"/v1/hotels/H0000005": 404, "/v1/hotels/H0000004%2Fcontent": 404, "/v1/hotels/H+000004": 404, "/": 404,
		"/v1/hotels?limit=1001": 400, "/v1/hotels?cursor=x": 400, "/v1/hotels?changed_since=today": 400,
	})
	s.Mark(Unmarked, ID(1))
	wantStatuses(t, s, map[string]int{"/v1/hotels/H0000001": 200})
	s.Update(func(o *Options) { o.APIKey = "other" })
	wantStatuses(t, s, map[string]int{"/v1/hotels": 401})
}

func TestBrokenHotelsFailOneCall(t *testing.T) {
	s := New(Options{Hotels: 200, BrokenPercent: 5})
	var failing []string
	for _, id := range list(t, s, "") {
		if get(s, "/v1/hotels/"+id).Code+get(s, "/v1/hotels/"+id+"/content").Code == 200+500 {
			failing = append(failing, id)
		}
	}
	if len(failing) != 10 || !slices.Equal(failing, s.Broken()) {
		t.Errorf("failing %v, want the ten of %v", failing, s.Broken())
	}
}

func TestQuotaIsATokenBucket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Options{Hotels: 1, Quota: 10})
		allowed := func() (n int) {
			for range 30 {
				if w := get(s, "/v1/hotels/H0000001"); w.Code == 200 {
					n++
				} else if w.Code != 429 || w.Header().Get("Retry-After") != "1" {
					t.Errorf("refused with %d and %v", w.Code, w.Header())
				}
			}
			return n
		}
		full := allowed()
		time.Sleep(500 * time.Millisecond)
		if refilled := allowed(); full != 10 || refilled != 5 {
			t.Errorf("allowed %d and then %d calls, want 10 and 5", full, refilled)
		}
		if got := s.Stats(); got != (Stats{HotelCalls: 60, Refused: 45}) {
			t.Errorf("got %+v", got)
		}
		if s.ResetStats(); s.Stats() != (Stats{}) {
			t.Errorf("after the reset: %+v", s.Stats())
		}
	})
}

func TestLatency(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		get(New(Options{Latency: time.Second}), "/v1/hotels")
		if took := time.Since(start); took != time.Second {
			t.Errorf("took %s on the fake clock", took)
		}
	})
}

func TestErrorsPassWithinThreeAttempts(t *testing.T) {
	s := New(Options{Hotels: 1, ErrorPercent: 100})
	var got []int
	for range 4 {
		got = append(got, get(s, "/v1/hotels/H0000001").Code)
	}
	if !slices.Equal(got, []int{503, 503, 200, 503}) {
		t.Errorf("got %v", got)
	}
}

func TestOutageOfOneEndpoint(t *testing.T) {
	wantStatuses(t, New(Options{Hotels: 1, Outage: Content}),
		map[string]int{"/v1/hotels": 200, "/v1/hotels/H0000001": 200, "/v1/hotels/H0000001/content": 503})
}

func TestFaultsOverARealConnection(t *testing.T) {
	for fault, want := range map[Fault]struct {
		status int
		prefix string
		err    error
	}{
		ServerError:   {503, `{"error"`, nil},
		Disconnect:    {0, "", io.EOF},
		Cut:           {200, `{"id"`, io.ErrUnexpectedEOF},
		Stalled:       {200, `{"id"`, context.Canceled},
		HTMLPage:      {200, "<html>", nil},
		ErrorDocument: {200, `{"error":"busy"}`, nil},
		Stray429:      {429, `{"error"`, nil},
	} {
		server := httptest.NewServer(New(Options{Hotels: 1, FaultPercent: 100, Faults: []Fault{fault}}))
		ctx, giveUp := context.WithCancel(t.Context())
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, server.URL+"/v1/hotels/H0000001", nil)
		var status int
		var body []byte
		response, err := server.Client().Do(request)
		if err == nil {
			if fault == Stalled {
				time.AfterFunc(200*time.Millisecond, giveUp)
			}
			status = response.StatusCode
			body, err = io.ReadAll(response.Body)
			response.Body.Close()
		}
		if status != want.status || !strings.HasPrefix(string(body), want.prefix) || !errors.Is(err, want.err) {
			t.Errorf("fault %d: got %d, %.20q, %v, want %+v", fault, status, body, err, want)
		}
		giveUp()
		server.Close()
	}
}

func TestHookAndEdit(t *testing.T) {
	s := New(Options{Hotels: 2, Night: 2})
	s.Intercept(func(w http.ResponseWriter, _ *http.Request, call Call) bool {
		if call != (Call{Endpoint: Content, HotelID: "a/b 酒"}) {
			return false
		}
		w.WriteHeader(http.StatusTeapot)
		return true
	})
	wantStatuses(t, s, map[string]int{"/v1/hotels/a%2Fb%20%E9%85%92/content": 418, "/v1/hotels/H0000001": 200})

	const name = "a\x00\"b\\\n"
	s.Edit(func(h *Hotel) { h.Name = name }, ID(2))
	var sent struct{ Name string }
	if err := json.Unmarshal(get(s, "/v1/hotels/H0000002").Body.Bytes(), &sent); err != nil || sent.Name != name {
		t.Errorf("sent %q, %v", sent.Name, err)
	}
	if h, _ := s.Hotel(ID(2)); h.Name != name || !slices.Equal(s.Changed(), []string{ID(2)}) {
		t.Errorf("the truth has %q, and %v changed", h.Name, s.Changed())
	}
}

func BenchmarkBothReplies(b *testing.B) {
	c := New(Options{Hotels: 1000}).catalogue.Load()
	var space workspace
	for i := 0; b.Loop(); i++ {
		id := ID(1 + i%1000)
		c.reply(&space, Call{Endpoint: Details, HotelID: id})
		c.reply(&space, Call{Endpoint: Content, HotelID: id})
	}
}
