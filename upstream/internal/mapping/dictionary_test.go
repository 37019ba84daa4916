package mapping

import (
	"testing"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/yamlnode"
)

func TestALookupInADictionaryDoesNotAllocate(t *testing.T) {
	var top yaml.Node
	if err := yaml.Unmarshal([]byte(`{names: {}, tables: {hotels: {name: [{path: a, lookup: names}, {join: [a, b], lookup: names}]}}}`), &top); err != nil {
		t.Fatal(err)
	}
	n, schema := yamlnode.Root(top.Content[0], "test"), jsonpath.NewSchema()
	v := NewVocabulary(model.Standard(), n.Get("lookups"), n.Get("null_if"))
	v.Declare(n.Get("names"))
	s := &v.Compile(n.Get("tables"), 0, schema.Root()).sources[0]
	schema.Seal()
	document, err := schema.Scan([]byte(`{"a":1,"b":2}`), 10)
	if err != nil {
		t.Fatal(err)
	}
	m := &mapper{document: document, dictionaries: Dictionaries{
		Entries: DictionaryEntries{{Name: "names"}: {"1, 2": []byte("Inn")}},
		Ask:     func(DictionaryID, []byte) ([]byte, error) { return nil, nil },
	}}
	row := emptyRow(nil, s.table)
	allocations := testing.AllocsPerRun(10, func() {
		m.scratch, row[0] = m.scratch[:0], nil
		m.fill(row, s)
	})
	if allocations != 0 || string(row[0]) != "Inn" {
		t.Errorf("got %q with %v allocations, want Inn with none", row[0], allocations)
	}
}
