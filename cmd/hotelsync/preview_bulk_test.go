package main

import (
	"strings"
	"testing"
)

const wholeInnsProfile = `name: inns
auth: {query: {token: "{key}"}}
bulk:
  path: /inns
  query: {page: "{page}"}
  paging: page
  root: inns[*]
  id: "no"
  tables: {hotels: {name: {path: "no", prefix: "Inn "}}}
`

func TestPreviewReadsWholeHotels(t *testing.T) {
	useInns(t, wholeInnsProfile)
	invoke(t, exitOK, "preview").shows(t, "Hotel 7", "Inn 8", "Inn 9")
	if one := invoke(t, exitOK, "preview", "9").stdout; !strings.Contains(one, "Inn 9") || strings.Contains(one, "Hotel 7") {
		t.Errorf("preview 9 printed %s", one)
	}
	invoke(t, exitFailed, "preview", "10").shows(t, `has no hotel "10"`)
	invoke(t, exitFailed, "preview", "--listing").shows(t, "has no listing")

	invoke(t, exitOK, "preview", "--from", previewFile(t, "page.json", `{"inns": [{"no": 1}]}`)).shows(t, "Inn 1")
	const lines = "{\"no\": 1}\nnonsense\n{\"no\": 2}\n"
	invoke(t, exitOK, "preview", "--id", "2", "--from", previewFile(t, "inns.jsonl", lines)).shows(t, "Inn 2", "line 2 is not whole")
	invoke(t, exitOK, "preview", "--from", previewFile(t, "inns.txt", lines)).shows(t, "Inn 2")
}
