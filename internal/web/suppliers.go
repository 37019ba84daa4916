package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"hotelsync/internal/report"
)

const (
	// summaryTimeout is how long one supplier can keep the first page waiting.
	summaryTimeout = 4 * time.Second
	summaryRuns    = 10 // as many as hotelsync status lists
)

// summary is a supplier's part of report.Suppliers.
type summary struct {
	runs  []report.Run
	state report.State
}

func (p *portal) showSuppliers(w http.ResponseWriter, _ *http.Request) {
	showPage(w, http.StatusOK, "suppliers.html", p.page())
}

// listSuppliers asks all at once, and never fails as a whole.
func (p *portal) listSuppliers(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), summaryTimeout)
	defer cancel()
	document := report.NewSuppliers()
	var adding sync.Mutex
	var readers sync.WaitGroup
	for _, m := range p.mounts {
		readers.Go(func() {
			got, err := m.summary(ctx)
			if err != nil {
				err = p.explain(r, err)
			}
			adding.Lock()
			defer adding.Unlock()
			document.Add(m.Name, got.runs, got.state, err)
		})
	}
	readers.Wait()
	writeJSON(w, http.StatusOK, document)
}

func (m *mount) summary(ctx context.Context) (summary, error) {
	s, err := m.open(ctx)
	if err != nil {
		return summary{}, err
	}
	return m.summaries.get(ctx, m.lifetime, none{}, func(ctx context.Context) (summary, error) {
		overview, err := s.views.overview(ctx)
		if err != nil {
			return summary{}, err
		}
		runs, err := inLane(ctx, s.views.runLane, func() ([]report.Run, error) { return s.engine.Reports.Recent(ctx, summaryRuns) })
		return summary{runs, overview.State}, err
	})
}
