package upstream

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"

	"hotelsync/upstream/internal/bulk"
)

// inMembers packs each of three hotels alone, and says where the members end.
func inMembers(compression string) (content []byte, ends []int) {
	for id := range 3 {
		content = append(content, pack(compression, []byte(inn(id+1)+"\n"))...)
		ends = append(ends, len(content))
	}
	return content, ends
}

var memberNames = map[string]string{bulk.Gzipped: "a.gz", bulk.Zstandard: "a.zst"}

func TestAFileOfSeveralMembersFailsOrIsInDoubtWhereverItIsCut(t *testing.T) {
	t.Parallel()
	c := connect(t, bulkProfile(t, dumpKeys), http.NotFoundHandler())
	for compression, name := range memberNames {
		content, ends := inMembers(compression)
		for size := 1; size <= len(content); size++ {
			hotels := 0
			end, err := c.Read(t.Context(), local(t, name, content[:size]), func(p Portion) error {
				hotels += len(p.Results)
				return nil
			})
			what, members := fmt.Sprintf("%d bytes of %s", size, name), slices.Index(ends, size)+1
			wantEqual(t, what+" fail", err != nil, members == 0)
			if members > 0 {
				wantEqual(t, "hotels in "+what, hotels, members)
				wantEqual(t, "doubt on "+what, end.Doubt != "", members > 1) // the first alone is a whole file of one member
			}
		}
	}
}

func TestADownloadThatBreaksOffBetweenMembersFailsOrIsInDoubt(t *testing.T) {
	t.Parallel()
	for compression := range memberNames {
		content, ends := inMembers(compression)
		sent := content[:ends[1]]
		for reply, fails := range map[string]bool{
			fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(content), sent):                true,
			fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n", len(sent), sent): true,
			fmt.Sprintf("Connection: close\r\n\r\n%s", sent):                               false,
		} {
			c := connect(t, bulkProfile(t, dumpKeys+", compression: "+compression), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/dump" {
					_, _ = io.WriteString(w, `{"url":"/file"}`)
					return
				}
				conn, _, _ := http.NewResponseController(w).Hijack()
				defer conn.Close()
				_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n"+reply)
			}), func(o *Options) { o.Retries = 0 })
			end, err := c.Read(t.Context(), Pass{}, func(Portion) error { return nil })
			if (err != nil) != fails || !fails && end.Doubt == "" {
				t.Errorf("%s with %.17q: got %+v, %v", compression, reply, end, err)
			}
		}
	}
}

func TestMembersHideNoCutIfTheTextHasAnEndOfItsOwn(t *testing.T) {
	t.Parallel()
	c := connect(t, bulkProfile(t, dumpKeys), http.NotFoundHandler())
	for compression, name := range memberNames {
		array := slices.Concat(pack(compression, []byte("["+inn(1))), pack(compression, []byte("]")))
		wantEqual(t, "doubt on an array in "+name, endingOf(t, c, local(t, name, array)).Doubt, "")
		wantEqual(t, "doubt on many blocks in "+name, endingOf(t, c, local(t, name, pack(compression, innLines(9000)))).Doubt, "")
	}
}
