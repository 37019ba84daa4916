package mixtest

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/runtest"
)

type route string

const (
	byID       route = "by id"
	byPages    route = "by pages"
	byDownload route = "by download"
	fromFile   route = "from a local file"
)

// refusedName breaks a constraint of the main table.
const refusedName = "refused"

// night is one sync.
type night struct {
	route         route
	source        source
	outage        outage
	allowRemovals bool
	crashes       bool
	// refused are the hotels whose only change is one that the tables refuse.
	refused []string
	// findings are the tables that too many hotels would lose their rows in.
	findings []*table
	// only makes it a sync of these hotels.
	only []string
	// meanwhile, if set, is called during the run and again while it is paused.
	meanwhile func()
}

// provesAbsence reports whether one such night is enough to remove a hotel.
func (n night) provesAbsence() bool {
	return n.allowRemovals || n.source.Calls || n.source.Total || n.source.Compression == "gzip" || n.source.Format == "xml"
}

func (n night) speaksFor(language, id string) bool {
	return n.route != fromFile && !n.outage.hits(language, id)
}

func (w *world) drawNight(random *rand.Rand) night {
	n := night{route: pick(random, []route{byID, byID, byPages, byPages, byDownload, fromFile})}
	n.source.Calls = random.IntN(3) == 0 || n.route == byID
	switch n.route {
	case byPages:
		n.source.Total = random.IntN(2) == 0
	case byDownload:
		n.source.Compression = pick(random, []string{"gzip", "none"})
		n.source.Format = pick(random, formats)
	case fromFile:
		n.source.Compression = "none"
		n.source.Format = pick(random, formats)
	}
	// Only a night that reads what the last one did can recall hotels.
	if last := w.lastNight; last != nil && random.IntN(2) == 0 {
		n.route, n.source = last.route, last.source
	}
	w.lastNight = &night{route: n.route, source: n.source}
	n.allowRemovals = random.IntN(8) == 0
	if !n.provesAbsence() && w.absences.undecided(w.model) {
		n.allowRemovals = true
	}
	if random.IntN(4) == 0 && len(w.languages) > 0 && n.route != fromFile {
		n.outage = w.drawOutage(random, n.route)
	}
	return n
}

func (w *world) drawOutage(random *rand.Rand, r route) outage {
	o := outage{language: pick(random, w.languages)}
	if r == byID { // if every hotel failed, the run would wait for the supplier to recover
		for range 4 {
			o.hotels = append(o.hotels, pick(random, w.catalogue.hotels).ID)
		}
	}
	return o
}

func (w *world) syncNight(random *rand.Rand) {
	w.catalogue.moveOn(random)
	w.passNight(random, w.drawNight(random))
}

func (w *world) crashAndResume(random *rand.Rand) {
	w.catalogue.moveOn(random)
	n := w.drawNight(random)
	n.crashes = n.route != fromFile // which makes no request that could be held
	w.passNight(random, n)
}

// refuseNames follows a whole night with one in which some hotels change only their name, to one that the main table refuses.
// With any other change, what is written of them would depend on the write mode.
func (w *world) refuseNames(random *rand.Rand) {
	w.catalogue.moveOn(random)
	w.passNight(random, night{route: byID, source: source{Calls: true}})

	n := w.drawNight(random)
	for _, at := range random.Perm(hotelCount)[:3] {
		h := w.catalogue.hotels[at]
		if !h.withdrawn {
			h.Name, n.refused = refusedName, append(n.refused, h.ID)
		}
	}
	w.say("the tables refuse the new names of %v", n.refused)
	w.passNight(random, n)
	for _, h := range w.catalogue.hotels {
		if h.Name == refusedName {
			h.Name = w.catalogue.word("name")
		}
	}
}

func (w *world) passNight(random *rand.Rand, n night) {
	var absent []string
	for _, h := range w.catalogue.hotels {
		if h.withdrawn {
			absent = append(absent, h.ID)
		}
	}
	w.say("night %s %+v, languages %v, without %v, outage %v, allow removals %t, only %v", n.route, n.source, w.languages, absent, n.outage, n.allowRemovals, n.only)

	supplier := newSupplier(w.t, w.catalogue, n.outage)
	defer supplier.Close()
	site := w.siteFor(n, supplier)
	request := runtest.Sync(n.only...)
	request.AllowRemovals = n.allowRemovals
	if n.route == fromFile {
		request.File = w.saveCatalogue(n.source.Format)
	}
	if n.crashes {
		w.crash(random, site, request, supplier, n)
	}
	if n.meanwhile != nil {
		w.pause(site, request, supplier, n.meanwhile)
	}
	runID := w.finish(site, request, n.outage.language != "" || len(n.refused) > 0 || len(n.findings) > 0)

	w.model.record(runID, func() {
		for _, h := range w.catalogue.offered(firstLanguage) {
			if slices.Contains(n.refused, h.ID) || n.only != nil && !slices.Contains(n.only, h.ID) {
				continue
			}
			h.Lists = maps.Clone(h.Lists) // it may be written after the catalogue has moved on
			w.held.offer(w.model, h, w.growth, n.findings, func() { w.expectWritten(h, n) })
		}
		w.absences.afterSync(w.model, absent, n.provesAbsence())
	})
}

func (w *world) expectWritten(h hotel, n night) {
	w.model.write(h, w.growth, w.languages)
	for _, language := range w.languages {
		if n.speaksFor(language, h.ID) {
			w.model.translate(h.in(language), w.growth, language)
		}
	}
}

func (w *world) siteFor(n night, supplier *supplier) *runtest.Site {
	return w.site.With(func(c *run.Config) {
		c.Profile, c.Supplier.BaseURL, c.Route = w.profile(n.source), supplier.URL, policy.Bulk
		if n.route == byID {
			c.Route = policy.ByID
		}
	})
}

// crash kills a process while the supplier keeps it waiting, so the run cannot have ended.
func (w *world) crash(random *rand.Rand, site *runtest.Site, request run.Request, supplier *supplier, n night) {
	requestsPerLanguage := map[route]int{byID: fewestHotels, byPages: (fewestHotels + pageSize - 1) / pageSize, byDownload: 2}[n.route]
	answered := 1 + len(w.languages)
	if n.outage.language != "" {
		answered = 1
	}
	requests := 1 + random.IntN(requestsPerLanguage*answered-1)
	w.say("killed after %d requests", requests)
	supplier.hangAfter(requests)
	site.Config.Timing.Lease = time.Second // the next process waits for it
	process := site.Fragile().Start(request)
	site.Await("a request to hang", func() bool { return supplier.isHanging() || process.HasEnded() })
	if process.HasEnded() {
		w.t.Fatalf("the process ended before it could be killed: %v", process.Wait())
	}
	time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond) // somewhere in the writes
	process.Kill()
	supplier.answerAll()
}

func (w *world) saveCatalogue(format string) string {
	var lines bytes.Buffer
	writeFile(&lines, format, w.catalogue.offered(firstLanguage))
	file := filepath.Join(w.dir, fmt.Sprintf("night%d.%s", len(w.model.runs), format))
	w.must(os.WriteFile(file, lines.Bytes(), 0o600))
	return file
}
