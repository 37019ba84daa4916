package upstream

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/split"
)

// programDigest stands for the mapping's code. The file is opened at the start, as an upgrade may replace it later.
var programDigest = func() func() uint64 {
	path, _ := os.Executable()
	program, _ := os.Open(path) // reading a nil file fails too
	return sync.OnceValue(func() uint64 {
		defer program.Close()
		digest := xxhash.New()
		if _, err := io.Copy(digest, program); err != nil {
			return rand.Uint64() // which no other process has
		}
		return digest.Sum64()
	})
}()

// mappingDigest covers all that a pass's records depend on, beside their entries.
func mappingDigest(p *Profile, language string, dictionaries mapping.DictionaryEntries) uint64 {
	digest := xxhash.New()
	fmt.Fprintln(digest, programDigest(), p.Fingerprint(), language, dictionaries.Digest())
	for _, t := range p.Model().Tables {
		for _, column := range append(slices.Concat(t.Columns, t.Inputs), t.HotelID) {
			fmt.Fprintln(digest, column.Type.Definition())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Zones)) {
		writeOffsets(digest, p.Zones[name])
	}
	return digest.Sum64()
}

// writeOffsets writes a zone's offsets, and when each begins, over the years that hotels speak of.
func writeOffsets(w io.Writer, zone *time.Location) {
	const firstYear, lastYear = 1800, 2100
	for at := time.Date(firstYear, 1, 1, 0, 0, 0, 0, zone); !at.IsZero() && at.Year() <= lastYear; {
		_, offset := at.Zone()
		fmt.Fprintln(w, at.Unix(), offset)
		_, end := at.ZoneBounds()
		if !end.IsZero() && !end.After(at) { // as on the last day of a leap year past the zone's listed changes
			end = at.Add(24 * time.Hour)
		}
		at = end
	}
}

// sourcesOf returns what would be the Source of each entry's record.
func sourcesOf(entries []split.Entry, mapping uint64) []uint64 {
	sources := make([]uint64, len(entries))
	var digest xxhash.Digest
	for i, e := range entries {
		digest.ResetWithSeed(mapping + uint64(e.Numbers))
		if e.Wrapped {
			_, _ = digest.WriteString("wrapped")
		}
		_, _ = digest.Write(e.Text)
		sources[i] = digest.Sum64()
	}
	return sources
}
