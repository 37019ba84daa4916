package main

import (
	"strings"
	"testing"

	"hotelsync/internal/testkit/pgtest"
)

func TestACatalogueFromStandardInputProvesAnAbsenceOnlyOnceItDiffers(t *testing.T) {
	profile := previewFile(t, "inns.yaml", "name: inns\nbulk: {path: /export, format: csv, id: id, tables: {hotels: {name: name}}}")
	onlySettings(t, "DATABASE_URL="+pgtest.URL(t), "SUPPLIER="+profile)
	sync := func(input string) string {
		return invokeWith(t.Context(), t, input, exitOK, "sync", "--json", "--from", "-").stdout
	}
	wantText(t, sync("id;name\n1;Inn\n2;Ritz\n"), `"written": 2`)
	wantText(t, sync("id;name\n1;Inn\n"), `"removed": 0`)
	wantText(t, sync("id;name\n1;Inn\n"), `"removed": 0`)
	wantText(t, sync("id;name\n1;The Inn\n"), `"removed": 1`)
}

func TestStandardInputIsReadOnceAndNeverPassedOver(t *testing.T) {
	input := &singleInput{source: strings.NewReader("")}
	if input.checkRead(1) == nil {
		t.Error("input that was not read passes for synced")
	}
	_, first := input.open()
	_, second := input.open()
	if first != nil || second == nil || input.checkRead(1) != nil {
		t.Errorf("got %v, and then %v", first, second)
	}
}
