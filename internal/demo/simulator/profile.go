package simulator

import (
	"fmt"
	"regexp"
	"strings"
)

// Keep says which parts of the reference profile stay beside bulk.
type Keep uint8

// The parts that may stay.
const (
	BulkOnly Keep = iota
	WithCalls
	WithListingAndCalls
)

// PagesProfile turns the reference profile's text into a profile that reads pages of whole hotels.
// Its route is bulk, and bulk is its last key, so a caller may append to it.
func PagesProfile(reference []byte, keep Keep, pageSize int) []byte {
	return bulkProfile(reference, keep, fmt.Sprintf(`  path: /v1/pages
  query: {from: "{from}", to: "{to}", language: "{language}"}
  paging: range
  page_size: %d
  total: total
  root: hotels[*]
`, pageSize))
}

// FileProfile is like PagesProfile, for the file. Its compression is zstd, gzip or none.
func FileProfile(reference []byte, keep Keep, compression string) []byte {
	return bulkProfile(reference, keep, fmt.Sprintf(`  path: /v1/dump
  method: POST
  body: {language: "{language}", compression: %[1]s}
  file: data.url
  compression: %[1]s
`, compression))
}

var (
	listingKey   = regexp.MustCompile(`(?m)^listing:\n(?:(?: .*)?\n)*`)
	callsKey     = regexp.MustCompile(`(?m)^calls:\n(?:(?: .*)?\n)*`)
	bulkKey      = regexp.MustCompile(`(?m)^bulk:\n(?:(?: .*)?\n)*`)
	tablesOfCall = regexp.MustCompile(`(?m)^    tables:\n((?:      .*\n)+)`)
)

func bulkProfile(reference []byte, keep Keep, source string) []byte {
	reference = bulkKey.ReplaceAll(reference, nil)
	var tables strings.Builder
	for _, match := range tablesOfCall.FindAllSubmatch(reference, -1) {
		tables.Write(match[1])
	}
	if keep != WithListingAndCalls {
		reference = listingKey.ReplaceAll(reference, nil)
	}
	if keep == BulkOnly {
		reference = callsKey.ReplaceAll(reference, nil)
	}
	return fmt.Appendf(nil, "%s\nroute: bulk\nbulk:\n%s  id: id\n  tables:\n%s", reference, source, &tables)
}
