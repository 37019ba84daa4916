package simulator

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dumpOf(t *testing.T, s *Simulator, language string) string {
	t.Helper()
	var dump strings.Builder
	if err := s.WriteDump(&dump, language); err != nil {
		t.Fatal(err)
	}
	return dump.String()
}

func TestWholeHotelsHoldBothCalls(t *testing.T) {
	s := New(Options{Hotels: 6, Night: 2, ChurnPercent: 50})
	s.Mark(Gone, ID(1))
	s.Mark(Unlisted, ID(3))
	s.Mark(Broken, ID(6))
	s.Edit(func(h *Hotel) { h.Name = "Two\nlines" }, ID(4))
	lines := strings.Split(strings.TrimSuffix(dumpOf(t, s, "de"), "\n"), "\n")
	if len(lines) != 4 || !strings.HasPrefix(lines[3], `{"id":"H0000006","error":`) {
		t.Fatalf("got %q", lines)
	}
	for i, number := range []int{2, 4, 5} {
		var got, want map[string]json.RawMessage
		_ = json.Unmarshal([]byte(lines[i]), &got)
		_ = json.Unmarshal(get(s, "/v1/hotels/"+ID(number)+"?language=de").Body.Bytes(), &want)
		_ = json.Unmarshal(get(s, "/v1/hotels/"+ID(number)+"/content?language=de").Body.Bytes(), &want)
		if got == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("line %d: got %s, want %s", i+1, got, want)
		}
	}
	for query, want := range map[string][]string{"from=1&to=3": lines[:3], "from=4&to=6": lines[3:], "from=7&to=9": nil} {
		if got := get(s, "/v1/pages?language=de&"+query).Body.String(); got != `{"total":4,"hotels":[`+strings.Join(want, ",")+"]}" {
			t.Errorf("%s: got %s", query, got)
		}
	}
	wantStatuses(t, s, map[string]int{
		"/v1/pages": 400, "/v1/pages?from=0&to=1": 400, "/v1/pages?from=1&to=1001": 400, "/v1/pages?from=1&to=1&language=xx": 400,
		"/v1/dump": 405, filePath: 403,
	})
}

func TestTheFileIsSignedPackedAndTakenUpAgain(t *testing.T) {
	s := New(Options{Hotels: 5, APIKey: "right"})
	server := httptest.NewServer(s)
	defer server.Close()
	send := func(method, url, body string, header http.Header) (status int, etag string, content []byte) {
		request := must(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
		request.Header = header
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		content, _ = io.ReadAll(response.Body) // One reply is cut on purpose.
		return response.StatusCode, response.Header.Get("ETag"), content
	}
	link := func(body string) string {
		var reply struct{ Data struct{ URL string } }
		_, _, content := send("POST", server.URL+"/v1/dump", body, http.Header{"X-Api-Key": {"right"}})
		_ = json.Unmarshal(content, &reply)
		return reply.Data.URL
	}
	for compression, unpack := range map[string]func(io.Reader) io.Reader{
		"":     func(r io.Reader) io.Reader { return must(zstd.NewReader(r, zstd.WithDecoderConcurrency(1))) },
		"gzip": func(r io.Reader) io.Reader { return must(gzip.NewReader(r)) },
		"none": func(r io.Reader) io.Reader { return r },
	} {
		_, _, packed := send("GET", link(`{"language":"fr","compression":"`+compression+`"}`), "", http.Header{})
		if string(must(io.ReadAll(unpack(bytes.NewReader(packed))))) != dumpOf(t, s, "fr") {
			t.Errorf("compression %q: the file is not the dump", compression)
		}
	}
	if got := s.Stats(); got != (Stats{LinkCalls: 3, FileCalls: 3}) {
		t.Errorf("counted %+v", got)
	}

	url := link("")
	_, etag, whole := send("GET", url, "", http.Header{})
	rest := http.Header{"Range": {"bytes=100-"}, "If-Range": {etag}}
	want := func(what string, wantStatus int, wantContent []byte) {
		t.Helper()
		if status, _, content := send("GET", url, "", rest); status != wantStatus || wantContent != nil && !bytes.Equal(content, wantContent) {
			t.Errorf("%s: got %d with %d bytes, want %d with %d", what, status, len(content), wantStatus, len(wantContent))
		}
	}
	s.ExpireLinks()
	want("expired link", 403, nil)
	url = link("")
	want("fresh link", 206, whole[100:])
	s.Update(func(o *Options) { o.Outage, o.OutageFault = DumpFile, Cut })
	want("cut", 206, whole[100:][:(len(whole)-100)/2])
	s.Update(func(o *Options) { o.Outage, o.Hotels = 0, 6 })
	want("replaced file", 200, nil)
}
