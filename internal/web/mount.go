package web

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
)

// mount is a supplier's place in the portal. It is there from the start, while
// the supplier's engine may come later, or never.
type mount struct {
	Supplier
	*process
	openings  shared[none, *server]
	summaries shared[none, summary]
	opened    atomic.Pointer[server]
}

// open returns the server of the supplier's engine, or why there is none.
func (m *mount) open(ctx context.Context) (*server, error) {
	engine, err := m.Engine()
	if err != nil {
		return nil, refuse(http.StatusServiceUnavailable, "%s", err)
	}
	if s := m.opened.Load(); s != nil && s.engine == engine {
		return s, nil
	}
	return m.openings.get(ctx, m.lifetime, none{}, func(ctx context.Context) (*server, error) {
		tables, err := engine.Schema.TableNames(ctx)
		if err != nil {
			return nil, err
		}
		s := &server{Supplier: m.Supplier, process: m.process, engine: engine, tables: tables, views: newViews(m.lifetime, engine, m.NextRun)}
		s.routes = s.described()
		m.opened.Store(s)
		return s, nil
	})
}

func (m *mount) route(mux *http.ServeMux, prefix string) {
	mux.HandleFunc("GET "+prefix+"/{$}", m.showDashboard)
	for pattern := range (&server{}).described() {
		method, path, _ := strings.Cut(pattern, " ")
		mux.HandleFunc(method+" "+prefix+path, func(w http.ResponseWriter, r *http.Request) {
			s, err := m.open(r.Context())
			if err != nil {
				m.fail(w, r, err)
				return
			}
			s.routes[pattern].ServeHTTP(w, r)
		})
	}
}

func (m *mount) showDashboard(w http.ResponseWriter, r *http.Request) {
	data := m.pageOf(m.Supplier)
	s, err := m.open(r.Context())
	if err != nil {
		data.Problem = m.explain(r, err).Message
		showPage(w, http.StatusServiceUnavailable, "unavailable.html", data)
		return
	}
	data.Tables = strings.Join(s.tables, "\n")
	showPage(w, http.StatusOK, "dashboard.html", data)
}
