package spool

import (
	"os"
	"strconv"
	"testing"
)

func TestValuesOfOneKeyComeTogetherInTheirOrder(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	const keys, values = 50, 1000
	for _, runBytes := range []int{1, 5000, 1 << 20} {
		s := Sorter[int]{RunBytes: runBytes}
		for value := range values {
			if err := s.Add(strconv.Itoa(value%keys), value, 8); err != nil {
				t.Fatal(err)
			}
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("a crash would leave %v", left)
		}
		count := 0
		err := s.Each(func(key string, value int) error {
			wantKey := count / (values / keys)
			if want := wantKey + count%(values/keys)*keys; key != strconv.Itoa(wantKey) || value != want {
				t.Fatalf("runs of %d: got %s %d; want %d %d", runBytes, key, value, wantKey, want)
			}
			count++
			return nil
		})
		s.Close()
		if err != nil || count != values {
			t.Errorf("runs of %d: got %d values, %v", runBytes, count, err)
		}
	}
}
