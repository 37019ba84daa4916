package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

var client = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// headers are added to a request, or replace the site's token. Host is one too.
type headers map[string]string

var anonymous = headers{"Authorization": ""}

type answer struct {
	status int
	header http.Header
	body   string
}

// request takes a target such as "GET /api/runs".
func (s *site) request(target, body string, with headers) *http.Request {
	s.t.Helper()
	method, path, _ := strings.Cut(target, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	s.check(err)
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for name, value := range with {
		request.Header.Set(name, value)
	}
	request.Host = with["Host"]
	return request
}

// expect sends a request, and holds the reply to the status and to openapi.yaml.
func (s *site) expect(status int, target, body string, with headers) answer {
	s.t.Helper()
	response, err := client.Do(s.request(target, body, with))
	s.check(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	s.check(err)
	got := answer{response.StatusCode, response.Header, string(content)}
	if got.status != status {
		s.t.Fatalf("%s %.80s %v: got %d %.300s, want %d", target, body, with, got.status, got.body, status)
	}
	s.check(s.contract.check(s.request(target, body, with), got))
	return got
}

func call[T any](s *site, status int, target, body string) (reply T) {
	s.t.Helper()
	s.check(json.Unmarshal([]byte(s.expect(status, target, body, nil).body), &reply))
	return reply
}

// events opens a run's stream when it is ranged over.
func (s *site) events(runID int64) iter.Seq[runDetail] {
	return func(yield func(runDetail) bool) {
		response, err := client.Do(s.request(fmt.Sprintf("GET /api/runs/%d/progress", runID), "", nil))
		s.check(err)
		defer response.Body.Close()
		lines := bufio.NewScanner(response.Body)
		for lines.Scan() {
			data, isEvent := strings.CutPrefix(lines.Text(), "data: ")
			if !isEvent {
				continue
			}
			var detail runDetail
			s.check(s.contract.checkEvent(data))
			s.check(json.Unmarshal([]byte(data), &detail))
			if !yield(detail) {
				return
			}
		}
		s.check(lines.Err())
	}
}

// finish starts a run, and follows it until it stops with the given status.
func (s *site) finish(want ledger.Status, target, body string) runDetail {
	s.t.Helper()
	return s.await(want, call[report.Run](s, http.StatusAccepted, target, body).RunID)
}

func (s *site) await(want ledger.Status, runID int64) (last runDetail) {
	s.t.Helper()
	for last = range s.events(runID) {
	}
	if last.Status != want {
		s.t.Fatalf("run %d is %s (%s), want %s", runID, last.Status, last.Message, want)
	}
	return last
}
