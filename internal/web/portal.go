package web

import (
	"context"
	"maps"
	"net/http"
)

// process is what the portal and all suppliers' servers have in common.
type process struct {
	Options
	limits   timeLimits
	lifetime context.Context
}

// portal answers for the whole process: access, signing in, health, metrics, the
// catalogue and the first page. All else it hands to a supplier's mount.
type portal struct {
	*process
	mounts    []*mount
	catalogue *catalogueServer
}

func newPortal(lifetime context.Context, options Options, limits timeLimits) *portal {
	p := &portal{process: &process{Options: options, limits: limits, lifetime: lifetime}}
	p.catalogue = newCatalogueServer(p.process)
	for _, supplier := range options.Suppliers {
		p.mounts = append(p.mounts, &mount{Supplier: supplier, process: p.process})
	}
	return p
}

var description = embedded("openapi.yaml", "application/yaml")

// described returns the process's routes that openapi.yaml describes.
func (p *portal) described() map[string]http.Handler {
	routes := map[string]http.Handler{
		"GET /healthz":          http.HandlerFunc(healthy),
		"GET /readyz":           http.HandlerFunc(p.ready),
		"GET /metrics":          p.metricsHandler(),
		"GET /api/openapi.yaml": description,
		"GET /api/suppliers":    http.HandlerFunc(p.listSuppliers),
	}
	maps.Copy(routes, p.catalogue.described())
	return routes
}

func (p *portal) handler() http.Handler {
	mux := http.NewServeMux()
	for pattern, handler := range p.described() {
		mux.Handle(pattern, handler)
	}
	mux.HandleFunc("GET /assets/{name}", serveAsset)
	mux.HandleFunc("GET /review", p.catalogue.showReview)
	mux.HandleFunc("GET /sign-in", p.showSignIn)
	mux.HandleFunc("POST /sign-in", p.signIn)
	mux.HandleFunc("POST /sign-out", p.signOut)
	if p.Several {
		p.routeSeveral(mux)
	} else {
		p.mounts[0].route(mux, "")
	}
	return http.MaxBytesHandler(p.guard(mux), maxBodyBytes)
}

func (p *portal) routeSeveral(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", p.showSuppliers)
	for _, m := range p.mounts {
		prefix := "/suppliers/" + m.Name
		m.route(mux, prefix)
		mux.HandleFunc("GET "+prefix+"/assets/{name}", serveAsset)
		mux.Handle("GET "+prefix+"/api/openapi.yaml", description)
		// The router's own redirect would drop a proxy's prefix.
		mux.HandleFunc("GET "+prefix, func(w http.ResponseWriter, _ *http.Request) { redirect(w, m.Name+"/") })
	}
}
