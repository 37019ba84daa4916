package model

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSorterKeepsTheFirstRowOfEachKeyInOrder(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	keys := [][]byte{nil, {}, {0}, {0, 0}, {255}, []byte("a"), []byte("ab"), []byte("b"), []byte("12345678"), []byte("123456789"), []byte("1234567800")}
	var s Sorter
	for range 200 {
		table := &Table{KeyColumns: 1 + r.IntN(2)}
		var rows, want Rows
		for i := range r.IntN(60) {
			rows = rows.Append([]byte("id"), keys[r.IntN(len(keys))], keys[r.IntN(len(keys))], []byte{byte(i)})
		}
		distinct := slices.CompactFunc(table.split(table.Sorted(rows), nil), func(a, b Row) bool { return compareKeys(a, b) == 0 })
		for _, row := range distinct {
			want = append(want, row.Rows...)
		}
		if got, count := s.AppendDistinct(nil, rows, table.KeyColumns); !bytes.Equal(got, want) || count != len(distinct) {
			t.Fatalf("got %d rows %q, want %d rows %q", count, got, len(distinct), want)
		}
	}
}
