package upstream

import (
	"reflect"
	"testing"

	"hotelsync/internal/demo/simulator"
)

func TestBulkGivesTheRowsOfTheCalls(t *testing.T) {
	t.Parallel()
	supplier, source := simulator.New(simulator.Options{Hotels: 12, APIKey: testKey}), must(Source("reference"))
	for name, text := range map[string][]byte{
		"reference": source, "small pages": simulator.PagesProfile(source, simulator.WithCalls, 5), "file": simulator.FileProfile(source, simulator.WithCalls, "zstd"),
	} {
		c := connect(t, must(loadText(t, string(text))), supplier)
		all, shortfall, err := readAll(t, c, Pass{})
		if err != nil || shortfall != "" || len(all.Results) != 12 {
			t.Fatalf("%s: got %d hotels, %q and error %v", name, len(all.Results), shortfall, err)
		}
		for _, result := range all.Results {
			if result.Record == nil || !reflect.DeepEqual(result.Record, fetchOne(t, c, result.ID).Record) {
				t.Errorf("%s: hotel %s differs from its calls", name, result.ID)
			}
		}
	}
}
