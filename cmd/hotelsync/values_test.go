package main

import (
	"strings"
	"testing"
)

func TestLongValuesAreShownFromWhereTheyDiffer(t *testing.T) {
	same := strings.Repeat("é", 400)
	old, fresh := describeValues(new(same+" sea"), new(same+" land"))
	if !strings.HasSuffix(old, `é sea"`) || !strings.HasSuffix(fresh, `é land"`) || !strings.HasPrefix(old, `"…`) {
		t.Errorf("got %s and %s", old, fresh)
	}
}
