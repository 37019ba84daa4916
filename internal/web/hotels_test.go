package web

import (
	"net/http"
	"slices"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

func TestAllThatAVerifyFoundIsRepairedAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{hotels: 30})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.exec(`UPDATE hotels SET name = 'damaged' WHERE hotel_id <= '` + simulator.ID(25) + `'`)
	s.finish(ledger.Partial, "POST /api/runs", `{"kind": "verify"}`)
	s.expect(http.StatusConflict, "POST /api/runs", `{"kind": "verify", "found_by": 1}`, nil)
	s.expect(http.StatusBadRequest, "POST /api/runs", `{"found_by": 2}`, nil)
	if repair := s.finish(ledger.Succeeded, "POST /api/runs", `{"kind": "verify", "found_by": 2, "repair": true, "allow_changes": true}`); repair.Total != 25 || repair.Verify.Different != 25 {
		t.Errorf("the repair took %d hotels and found %+v", repair.Total, repair.Verify)
	}
	target := "GET /api/hotels/" + simulator.ID(25)
	if h := call[report.Hotel](s, http.StatusOK, target, ""); len(h.Changes) != 1 || *h.Changes[0].Old != "damaged" {
		t.Errorf("the hotel's changes are %+v", h.Changes)
	}
	if plan := call[history.Preview](s, http.StatusOK, "POST /api/runs/3/undo", `{"dry_run": true}`); plan.Hotels != 25 || !slices.Equal(plan.Runs, []int64{3}) {
		t.Errorf("the dry run counted %+v", plan)
	}
	s.expect(http.StatusBadRequest, "POST /api/runs/3/undo", `{"hotel_ids": []}`, nil)
	undo := s.finish(ledger.Succeeded, "POST /api/runs/3/undo", `{"hotel_ids": ["`+simulator.ID(25)+`"]}`)
	if name := call[report.Hotel](s, http.StatusOK, target, "").Tables["hotels"][0]["name"]; undo.RunID != 4 || undo.Written != 1 || string(name) != `"damaged"` {
		t.Errorf("run %d undid %d hotels, and left the name %s", undo.RunID, undo.Written, name)
	}
}
