package mixtest

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

const pageSize = 4

// outage is a language that the supplier does not answer in: for some hotels, or with none named, for all.
type outage struct {
	language string
	hotels   []string
}

func (o outage) hits(language, id string) bool {
	return language == o.language && (o.hotels == nil || slices.Contains(o.hotels, id))
}

// supplier serves one night's catalogue by id, by pages and as a file.
type supplier struct {
	*httptest.Server
	hotels map[string][]hotel // by language
	outage outage
	// allowance is how many more requests are answered. Later ones hang.
	allowance atomic.Int64
}

func newSupplier(t *testing.T, c *catalogue, o outage) *supplier {
	s := &supplier{hotels: map[string][]hotel{firstLanguage: c.offered(firstLanguage)}, outage: o}
	for _, language := range furtherLanguages {
		s.hotels[language] = c.offered(language)
	}
	s.answerAll()
	mux := http.NewServeMux()
	mux.HandleFunc("/{language}/hotels/{id}", s.handler(serveHotel))
	mux.HandleFunc("/{language}/pages", s.handler(servePage))
	mux.HandleFunc("/{language}/link/{format}", s.handler(serveLink))
	mux.HandleFunc("/{language}/file/{format}", s.handler(serveFile))
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

func (s *supplier) answerAll()             { s.allowance.Store(1 << 40) }
func (s *supplier) hangAfter(requests int) { s.allowance.Store(int64(requests)) }
func (s *supplier) isHanging() bool        { return s.allowance.Load() < 0 }

func (s *supplier) handler(serve func(http.ResponseWriter, *http.Request, []hotel)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		language := r.PathValue("language")
		switch {
		case s.allowance.Add(-1) < 0:
			<-r.Context().Done()
		case s.outage.hits(language, r.PathValue("id")):
			w.WriteHeader(http.StatusBadRequest) // not retried, so nothing waits
		default:
			serve(w, r, s.hotels[language])
		}
	}
}

func serveHotel(w http.ResponseWriter, r *http.Request, hotels []hotel) {
	at := slices.IndexFunc(hotels, func(h hotel) bool { return h.ID == r.PathValue("id") })
	if at < 0 {
		http.NotFound(w, r)
		return
	}
	writeLines(w, hotels[at])
}

func servePage(w http.ResponseWriter, r *http.Request, hotels []hotel) {
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	writeLines(w, struct {
		Hotels []hotel `json:"hotels"`
		Total  int     `json:"total"`
	}{hotels[min(offset, len(hotels)):min(offset+pageSize, len(hotels))], len(hotels)})
}

func serveLink(w http.ResponseWriter, r *http.Request, _ []hotel) {
	writeLines(w, map[string]string{"url": "/" + r.PathValue("language") + "/file/" + r.PathValue("format")})
}

func serveFile(w http.ResponseWriter, r *http.Request, hotels []hotel) {
	_ = http.NewResponseController(w).Flush() // so that the reply states no length
	format, compression, _ := strings.Cut(r.PathValue("format"), ".")
	if compression != "gzip" {
		writeFile(w, format, hotels)
		return
	}
	zipped := gzip.NewWriter(w)
	writeFile(zipped, format, hotels)
	_ = zipped.Close()
}

// writeLines ignores errors, because a killed process hangs up.
func writeLines[T any](w io.Writer, lines ...T) {
	for _, line := range lines {
		_ = json.NewEncoder(w).Encode(line)
	}
}
