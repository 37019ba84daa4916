package upstream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"testing"
	"time"

	"hotelsync/upstream/internal/bulk"
)

func TestPortionsSayWhenTheirFileWasMade(t *testing.T) {
	t.Parallel()
	made := time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)
	c := connect(t, bulkProfile(t, dumpKeys), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/dump" {
			_, _ = io.WriteString(w, `{"url":"/file"}`)
			return
		}
		http.ServeContent(w, r, "", made, bytes.NewReader(innLines(2500)))
	}))
	saved := local(t, "a.jsonl", innLines(2500))
	if err := os.Chtimes(saved.File, made, made); err != nil {
		t.Fatal(err)
	}
	for pass, want := range map[Pass]time.Time{{}: made, saved: made.Add(10 * time.Minute)} {
		must(c.Read(t.Context(), pass, func(p Portion) error {
			wantEqual(t, "as of", p.AsOf.UTC(), want)
			return nil
		}))
	}
}

// endingReader ends a context at its first read, and counts what is read.
type endingReader struct {
	io.Reader
	cancel context.CancelFunc
	reads  int
}

func (r *endingReader) Read(into []byte) (int, error) {
	r.cancel()
	r.reads++
	return r.Reader.Read(into[:min(len(into), 100)])
}

func TestAFileOfBlankLinesIsLeftWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	source := &endingReader{Reader: bytes.NewReader(pack(bulk.Gzipped, bytes.Repeat([]byte("\n"), 4<<20))), cancel: cancel}
	err := MapBulk(ctx, bulkProfile(t, dumpKeys), source, "blank.gz", 1<<20, func(Portion) error { return nil })
	if !errors.Is(err, context.Canceled) || source.reads > 1 {
		t.Errorf("got error %v after %d reads; want the context's after one", err, source.reads)
	}
}

func TestASilentDownloadIsLeftWhenEmitFails(t *testing.T) {
	t.Parallel()
	c := linkTo(t, dumpKeys, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(innLines(1500))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	began, enough := time.Now(), errors.New("enough")
	_, err := c.Read(t.Context(), Pass{}, func(Portion) error { return enough })
	wantEqual(t, "emit's error", err, enough)
	wantBetween(t, "time taken", time.Since(began), 0, 15*time.Second)
}
