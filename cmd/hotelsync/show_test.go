package main

import (
	"net/http/httptest"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/runtest"
)

func TestShowNamesAHotelAndWhoWroteIt(t *testing.T) {
	supplier, id := simulator.New(simulator.Options{Hotels: 3}), simulator.ID(2)
	supplier.Edit(func(h *simulator.Hotel) { h.Name, h.Address.City = "Adler\x1b[2J", "Bern" }, id)
	server := httptest.NewServer(supplier)
	defer server.Close()
	onlySettings(t, "DATABASE_URL="+runtest.Migrated.URL(t), "UPSTREAM_URL="+server.URL, "API_KEY=the-supplier-key", "RATE=5000")
	invoke(t, exitOK, "sync")
	invoke(t, exitOK, "show", id).shows(t, "Hotel "+id+": Adler", ", Bern", "Added by run 1,")
	invoke(t, exitOK, "remove", id)
	invoke(t, exitOK, "show", id).shows(t, ", Bern", "it is gone")
	invoke(t, exitOK, "undo", "2")
	invoke(t, exitOK, "show", id).shows(t, "Added by run 3 (undo)")
	t.Setenv("HOTELSYNC_HISTORY", "0")
	invoke(t, exitOK, "sync")
	invoke(t, exitOK, "show", id).shows(t, "Changes in history: 0", "have been pruned")
}
