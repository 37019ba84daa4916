package main

import (
	"encoding/json"
	"strings"
	"testing"

	"hotelsync/upstream"
)

func TestSuppliersListsProfilesThatCanBeCopied(t *testing.T) {
	var listed []struct{ Name, Description string }
	if err := json.Unmarshal([]byte(invoke(t, exitOK, "suppliers", "--json").stdout), &listed); err != nil || len(listed) != 7 {
		t.Fatalf("got %v, %v", listed, err)
	}
	table := invoke(t, exitOK, "suppliers").stdout
	for _, supplier := range listed {
		if !strings.Contains(table, "\n"+supplier.Name+" ") || !strings.Contains(table, " "+supplier.Description+"\n") {
			t.Errorf("no %v in:\n%s", supplier, table)
		}
		copied, err := upstream.LoadProfile(previewFile(t, "mine.yaml", invoke(t, exitOK, "suppliers", supplier.Name).stdout))
		if err != nil || copied.Name() != supplier.Name {
			t.Errorf("the copy of %s: %v", supplier.Name, err)
		}
	}
}

func TestSuppliersSuggestsAName(t *testing.T) {
	if got := invoke(t, exitUsage, "suppliers", "rapid"); got.stdout != "" || !strings.Contains(got.stderr, "expedia-rapid") {
		t.Errorf("got %+v", got)
	}
}
