package upstream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"hotelsync/internal/testkit/nine"
	"hotelsync/upstream/internal/bulk"
)

const (
	bulkHead   = "name: acme\nauth: {headers: {X-Key: '{key}'}}\nheaders: {X-Partner: us}\n"
	bulkTables = "id: id, gone: deleted, tables: {hotels: {name: name}, hotel_images: {each: images, url: url, caption: caption}}"
	dumpKeys   = "path: /dump, file: url"
	pageKeys   = "path: /hotels, query: {from: '{from}', to: '{to}'}, paging: range, page_size: 2, total: total, root: 'data.hotels[*]'"
)

func bulkProfile(t *testing.T, keys string, more ...string) *Profile {
	t.Helper()
	return must(loadText(t, bulkHead+strings.Join(more, "\n")+"\nbulk: {"+keys+", "+bulkTables+"}"))
}

func inn(id int) string { return fmt.Sprintf(`{"id":%d,"name":"Inn \"]}\\ %d"}`, id, id) }

func innLines(count int) (text []byte) {
	for id := range count {
		text = append(text, inn(id+1)+"\n"...)
	}
	return text
}

func pack(compression string, text []byte) []byte {
	var packed bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&packed)
	if compression == bulk.Zstandard {
		w = must(zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<16)))
	}
	must(w.Write(text))
	_ = w.Close()
	return packed.Bytes()
}

// readAll joins a pass's portions.
func readAll(t *testing.T, c *Client, pass Pass) (all Portion, shortfall string, err error) {
	t.Helper()
	end, err := c.Read(t.Context(), pass, func(p Portion) error {
		if len(p.Results) > 1000 {
			t.Errorf("a portion has %d hotels", len(p.Results))
		}
		all = Portion{append(all.Results, p.Results...), append(all.Unidentified, p.Unidentified...), p.Expected, p.AsOf}
		return nil
	})
	return all, end.Shortfall, err
}

func wantInns(t *testing.T, all Portion, err error, count int) {
	t.Helper()
	if err != nil || len(all.Results) != count || all.Unidentified != nil {
		t.Fatalf("got %d hotels, %q and error %v; want %d", len(all.Results), all.Unidentified, err, count)
	}
	for i, result := range all.Results {
		if want := fmt.Sprintf(`Inn "]}\ %d|`, i+1); result.ID != strconv.Itoa(i+1) || !strings.HasPrefix(rows(t, result, nine.Hotels)[0], want) {
			t.Fatalf("result %d is %s: %q", i+1, result.ID, rows(t, result, nine.Hotels))
		}
	}
}

func local(t *testing.T, name string, content []byte) Pass {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return Pass{File: path}
}

func limitBytes(n int64) func(*Options) { return func(o *Options) { o.MaxReplyBytes = n } }

func TestBulkFilesComeWholeAndInOrder(t *testing.T) {
	t.Parallel()
	c, text := connect(t, bulkProfile(t, pageKeys), http.NotFoundHandler()), innLines(2500)
	for name, content := range map[string][]byte{
		"a.jsonl": text, "a.GZ": append(pack(bulk.Gzipped, text[:999]), pack(bulk.Gzipped, text[999:])...), "a.zst": pack(bulk.Zstandard, text),
		"windows.txt": []byte("\uFEFF" + strings.TrimSpace(strings.ReplaceAll(string(text), "\n", "\r\n \r\n"))),
	} {
		all, _, err := readAll(t, c, local(t, name, content))
		wantInns(t, all, err, 2500)
		wantEqual(t, "expected of "+name, all.Expected, 2500)
	}
	enough := errors.New("enough")
	_, err := c.Read(t.Context(), local(t, "a", innLines(30_000)), func(Portion) error { return enough })
	wantEqual(t, "emit's error", err, enough)
}

func TestBulkBadLineCostsThatLine(t *testing.T) {
	t.Parallel()
	c := connect(t, bulkProfile(t, dumpKeys), http.NotFoundHandler(), limitBytes(400_000))
	all, _, err := readAll(t, c, local(t, "a", []byte(strings.Join([]string{
		`{"id":1,"na` + inn(2), "", `{"id":3,"name":"` + strings.Repeat("x", 600_000) + `"}`, `{"name":"x"}`, "7",
		`{"id":6,"name":"x","images":"many"}`, `{"id":7,"deleted":true}`, `{"id":8,"images":[` + strings.Repeat("{},", 100_001) + "{}]}", inn(9),
	}, "\n"))))
	wantEqual(t, "error", err, nil)
	wantList(t, "nameless", all.Unidentified, "line 1 is not whole, valid JSON", "line 3 is larger than HOTELSYNC_MAX_REPLY_MB allows",
		"line 4 has no id where bulk's id points", "line 5 has no id where bulk's id points")
	var got []string
	for _, r := range all.Results {
		if got = append(got, fmt.Sprint(r.ID, " ", r.Gone, " ", r.Record != nil)); r.Failure != nil {
			got = append(got, r.Failure.Detail)
		}
	}
	wantList(t, "results", got, "6 false false", "line 6: images is not an array", "7 true false",
		"8 false false", "line 8: the hotel holds too many values", "9 false true")
}

func TestBulkBrokenFileIsAnError(t *testing.T) {
	t.Parallel()
	c, text := connect(t, bulkProfile(t, dumpKeys), http.NotFoundHandler()), innLines(50)
	gz, zst := pack(bulk.Gzipped, text), pack(bulk.Zstandard, text)
	flipped := func(packed []byte, fromEnd int) []byte {
		packed = bytes.Clone(packed)
		packed[len(packed)-fromEnd] ^= 1
		return packed
	}
	for _, test := range []struct {
		name    string
		content []byte
		want    string
	}{
		{"a", nil, "is empty"}, {"a.gz", nil, "is empty"}, {"a.zst", pack(bulk.Zstandard, []byte("\n\n")), "is empty"},
		{"a", []byte("{}\n"), "holds no hotel"}, {"a", text[:len(text)-5], "from line 50,"},
		{"a.gz", gz[:len(gz)-1], "cut short"}, {"a.gz", gz[:5], "cut short"}, {"a.zst", zst[:len(zst)-1], "cut short"}, {"a.zst", zst[:len(zst)/2], "cut short"},
		{"a.gz", flipped(gz, 6), "corrupt"}, {"a.zst", flipped(zst, 1), "corrupt"},
		{"a", gz, "with gzip; end its name in .gz"}, {"a.gz", zst, "with zstd; end its name in .zst"}, {"a.zst", text, "not compressed with zstd"},
	} {
		_, _, err := readAll(t, c, local(t, test.name, test.content))
		wantError(t, err, test.want)
	}
}

// innPages serves ranges of so many hotels, except where the hook answers.
func innPages(count, total int, hook func(w http.ResponseWriter, from int, page string) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		from, to := must(strconv.Atoi(r.FormValue("from"))), must(strconv.Atoi(r.FormValue("to")))
		var hotels []string
		for id := from; id <= min(to, count); id++ {
			hotels = append(hotels, inn(id))
		}
		page := fmt.Sprintf(`{"audit":{"hotels":[1]}, "data": {"hotels": [ %s ],"n":1},"total":%d}`, strings.Join(hotels, " ,\n"), total)
		if hook == nil || !hook(w, from, page) {
			_, _ = io.WriteString(w, page)
		}
	}
}

func TestBulkPagesThatBreakGiveNoFalseResults(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	profile := bulkProfile(t, strings.Replace(pageKeys, "page_size: 2", "page_size: 600", 1), "outcomes: [{when: error, is: failed}]")
	c := connect(t, profile, innPages(1500, 1500, func(w http.ResponseWriter, from int, page string) bool {
		if from != 601 {
			return false
		}
		switch wrong := strings.ReplaceAll(page, "Inn", "Wrong"); tries.Add(1) {
		case 1:
			_, _ = io.WriteString(w, wrong[:len(wrong)-40])
		case 2:
			_, _ = io.WriteString(w, wrong[:len(wrong)-1]+`,"error":"stale"}`)
		case 3:
			w.WriteHeader(http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(pack(bulk.Gzipped, []byte(page)))
		}
		return true
	}), limitBytes(500))
	all, shortfall, err := readAll(t, c, Pass{})
	wantInns(t, all, err, 1500)
	wantEqual(t, "shortfall and expected", fmt.Sprint(shortfall, all.Expected), "1500")
}

func TestBulkPagesShortOrStuck(t *testing.T) {
	t.Parallel()
	profile := bulkProfile(t, pageKeys)
	instead := func(at int, page string) *Client {
		return connect(t, profile, innPages(6, 6, func(w http.ResponseWriter, from int, _ string) bool {
			return from == at && must(io.WriteString(w, page)) > 0
		}), limitBytes(200))
	}
	all, shortfall, err := readAll(t, instead(3, `{"data":{"hotels":[]},"total":0}`), Pass{})
	wantEqual(t, "error", err, nil)
	wantEqual(t, "hotels", len(all.Results), 4)
	wantEqual(t, "shortfall", shortfall, "the pages of the bulk request held 4 hotels, but their total is 6")

	all, _, _ = readAll(t, instead(3, `{"data":{"hotels":["`+strings.Repeat("x", 300)+`",`+inn(4)+`]}}`), Pass{})
	wantList(t, "nameless", all.Unidentified, "page 2, hotel 1 is larger than HOTELSYNC_MAX_REPLY_MB allows")
	wantEqual(t, "hotels", len(all.Results), 5)

	for page, want := range map[string]string{
		`{"data":{"hotels":[` + inn(1) + "," + inn(2) + `]}}`: "repeats an earlier page", `{"error":1}`: "holds no list",
		`{"data":{"hotels":[` + inn(3) + inn(4) + `]}}`: "valid JSON", `{"data":{"hotels":{"a":1}}}`: "not an array", "<html>": "<html>",
	} {
		_, _, err = readAll(t, instead(3, page), Pass{})
		wantError(t, err, "page 2 of the bulk request", want)
	}
}

func TestBulkWaitsOutAnOutageWithoutCalls(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	c := connect(t, bulkProfile(t, pageKeys), innPages(3, 3, func(w http.ResponseWriter, _ int, _ string) bool {
		n := requests.Add(1)
		if n > 1 && n < 9 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return n > 1 && n < 9
	}), knowing("1", "2"), patience(5*time.Second))
	all, _, err := readAll(t, c, Pass{})
	wantInns(t, all, err, 3)
	wantEqual(t, "fetchers", c.Fetchers() > 0, true)
}

func TestBulkPassesByValueAndLanguage(t *testing.T) {
	t.Parallel()
	profile := must(must(loadText(t, bulkHead+`languages: {en: ENG, de: ALE}
dictionaries: {kinds: {path: /kinds, each: $, key: code, value: name}}
bulk:
  path: /{value}/{language}
  for_each: {path: /countries, values: "[*]"}
  root: $.*
  id: "~"
  gone: deleted
  tables: {hotels: {name: name, type: {path: kind, lookup: kinds}}, hotel_images: {each: images, url: url, caption: caption}}`)).InLanguages([]string{"en", "de"}))
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/countries":
			_, _ = io.WriteString(w, `["pt","es"]`)
		case "/kinds":
			_, _ = io.WriteString(w, `[{"code":1,"name":"hostel"}]`)
		default:
			_, _ = fmt.Fprintf(w, `{"a":{"name":%q,"kind":1,"images":[{},{"url":"https://x.test/1","caption":"Bad"}]},"b":{"deleted":true}}`, r.URL.Path)
		}
	}))
	passes := must(c.Passes(t.Context()))
	wantEqual(t, "passes", fmt.Sprint(passes), "[{es  } {pt  } {es de } {pt de }]")
	first, _, _ := readAll(t, c, passes[0])
	wantEqual(t, "first language", strings.HasPrefix(rows(t, first.Results[0], nine.Hotels)[0], "/es/ENG|hostel") && first.Results[1].Gone, true)

	further, _, _ := readAll(t, c, passes[3])
	wantEqual(t, "results", len(further.Results), 1)
	var got []string
	for _, table := range profile.Model().Tables {
		for fields := range further.Results[0].Record.Rows[table.Index].Each() {
			for i, column := range table.Columns {
				if text := column.Format(fields[i+1]); text != nil && column.Name != "type" {
					got = append(got, *text)
				}
			}
		}
	}
	wantList(t, "whole rows and translations", got, "/pt/ALE", "1", "https://x.test/1", "Bad", "false", "de", "/pt/ALE", "1", "de", "Bad")
}

func TestBulkProfileRules(t *testing.T) {
	t.Parallel()
	const listing, calls = "listing: {path: /l, ids: '[*]'}\n", "calls: [{name: a, path: '/{id}', tables: {hotels: {name: name}}}]\n"
	whole := func(keys string) string { return "bulk: {" + keys + ", " + bulkTables + "}\n" }
	for text, want := range map[string]string{
		"": "needs listing and calls, or bulk", calls: "unless the profile has bulk", listing + whole(dumpKeys): "required beside listing",
		listing + calls + "route: bulk": "needs the key bulk", whole(dumpKeys) + "route: id": "needs listing and calls",
		whole("path: /x"): "needs root", whole(dumpKeys + ", paging: page"): "cannot stand beside file",
		whole(pageKeys + ", compression: gzip"): "goes only with file", whole("path: /x, root: 'a[0].b[*]'"): "by names alone",
		whole("path: /x, root: 'a['"): "cannot read", "bulk: {path: /x, file: url, id: id}": "tables: is required",
	} {
		_, err := loadText(t, bulkHead+text)
		wantError(t, err, want)
	}
	before := must(loadText(t, bulkHead+listing+calls))
	gained := bulkHead + listing + calls + whole(dumpKeys) + "dictionaries: {kinds: {path: /k, each: $, key: a, value: b}}\n"
	byID, inBulk := must(loadText(t, gained)), must(loadText(t, gained+"route: bulk"))
	wantEqual(t, "routes", byID.Route()+inBulk.Route()+must(loadText(t, bulkHead+calls+whole(dumpKeys))).Route(), "idbulkbulk")
	wantEqual(t, "fingerprint on either route", inBulk.Fingerprint(), byID.Fingerprint())
	wantEqual(t, "bulk counts", inBulk.Fingerprint() != before.Fingerprint(), true)
}
