package upstream

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"sync"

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
	return digest.Sum64()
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
