package upstream

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"testing"
	"time"

	"hotelsync/upstream/internal/bulk"
)

func endingOf(t *testing.T, c *Client, pass Pass) Ending {
	t.Helper()
	return must(c.Read(t.Context(), pass, func(Portion) error { return nil }))
}

func TestAListingCountsDistinctIDsForEachValue(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, `name: test
listing: {path: /list, query: {in: "{value}"}, ids: "list[*].id", total: total, for_each: {path: /list, values: "list[*].id"}}`+oneCall))
	c := connect(t, profile, byQuery(t, map[string]string{
		"": listOf("xyz", ""), "in=x": listOf("ab", `,"total":2`), "in=y": listOf("ab", `,"total":2`), "in=z": listOf("cdc", `,"total":3`),
	}))
	listed := must(c.ReadListing(t.Context(), time.Time{}, func([]string) error { return nil }))
	wantEqual(t, "shortfall", listed.Shortfall, "the pages of the listing for z held 2 hotels, but their total is 3")
}

func TestPagesAreInDoubtUnlessTheyMeetATotal(t *testing.T) {
	t.Parallel()
	const keys = "path: /hotels, total: total, root: 'list[*]'"
	for reply, want := range map[string]Ending{
		listOf("ab", `,"total":2`):  {},
		listOf("", `,"total":0`):    {},
		listOf("aba", `,"total":3`): {Shortfall: "the pages of the bulk request held 2 hotels, but their total is 3"},
		listOf("ab", `,"total":1`):  {Doubt: "the pages hold more hotels than their total"},
		listOf("ab", ""):            {Doubt: "the pages state no total"},
	} {
		c := connect(t, bulkProfile(t, keys), byQuery(t, map[string]string{"": reply}))
		wantEqual(t, reply, endingOf(t, c, Pass{}), want)
	}
	profile := bulkProfile(t, keys+", query: {in: '{value}'}, for_each: {path: /list, values: 'list[*].id'}")
	c := connect(t, profile, byQuery(t, map[string]string{"in=x": listOf("ab", `,"total":2`)}))
	wantEqual(t, "doubt", endingOf(t, c, Pass{Value: "x"}).Doubt, "the for_each call states no total")
}

func TestAFileIsInDoubtUnlessItsEndCanBeChecked(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ packed, sized, doubted bool }{{doubted: true}, {packed: true}, {sized: true}} {
		content, keys, name := innLines(3), dumpKeys, "a.jsonl"
		if test.packed {
			content, keys, name = pack(bulk.Gzipped, content), dumpKeys+", compression: gzip", "a.gz"
		}
		c := connect(t, bulkProfile(t, keys), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/dump" {
				_, _ = io.WriteString(w, `{"url":"/file"}`)
				return
			}
			if test.sized {
				w.Header().Set("Content-Length", strconv.Itoa(len(content)))
			}
			_ = http.NewResponseController(w).Flush()
			_, _ = w.Write(content)
		}))
		wantEqual(t, fmt.Sprintf("doubt on the download %+v", test), endingOf(t, c, Pass{}).Doubt != "", test.doubted)
		wantEqual(t, "doubt on "+name, endingOf(t, c, local(t, name, content)).Doubt != "", !test.packed)
	}
}
