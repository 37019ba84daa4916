package e2e

import (
	"regexp"
	"strings"
	"syscall"
	"testing"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
)

func TestSyncAndServeKeepOneCatalogue(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1})
	north := s.addSupplier("north", simulator.Options{Hotels: 100, Supplier: 1, Shape: simulator.ShapeBare})
	south := s.addSupplier("south", simulator.Options{Hotels: 100, Supplier: 2, Shape: simulator.ShapeBare, AddPerNight: 5})
	matching := s.with("CATALOGUE=catalogue")

	first := printed[struct{ Catalogue catalogue.Summary }](matching.spawn("sync").exits(0)).Catalogue
	if first.Hotels != 200 || first.Linked < 80 {
		t.Fatalf("got %+v", first)
	}
	var northID, southID string
	for n := 100; n >= 1; n-- {
		for m := 1; m <= 100; m++ {
			if north.RealHotel(simulator.ID(n)) == south.RealHotel(simulator.ID(m)) {
				northID, southID = simulator.ID(n), simulator.ID(m)
			}
		}
	}
	matching.spawn("unlink", "north:"+northID, "south:"+southID).exits(0)

	server := matching.with("LISTEN=127.0.0.1:0").spawn("serve")
	server.awaitLog("catalogue matched")
	south.Update(func(o *simulator.Options) { o.Night = 2 })
	s.spawn("sync", "--supplier=south").exits(0) // without the setting, so only serve can match
	s.AwaitRow(`SELECT FROM catalogue.property_hotels HAVING count(*) = 205`)
	if n := s.Number(`SELECT count(DISTINCT property_id) FROM catalogue.property_hotels
		WHERE (supplier, hotel_id) IN (('north', $1), ('south', $2))`, northID, southID); n != 2 {
		t.Error("the decision did not last")
	}
	address := regexp.MustCompile(`"address":"(.*?)"`).FindStringSubmatch(server.stderr.String())[1]
	if reply := get(t, address+"/api/catalogue/property?hotel=north:"+northID); !strings.Contains(reply, southID) {
		t.Errorf("the dashboard does not know the decision: %s", reply)
	}
	server.signal(syscall.SIGTERM)
	server.exits(0)
	if n := strings.Count(server.stderr.String(), "catalogue matched"); n > 2 {
		t.Errorf("serve matched %d times for its start and one run", n)
	}
}
