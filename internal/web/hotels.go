package web

import (
	"net/http"

	"hotelsync/internal/run"
)

func (s *server) showHotel(r *http.Request) (run.Hotel, error) {
	return inLane(r.Context(), s.views.listLane, func() (run.Hotel, error) { return s.engine.Hotel(r.Context(), r.PathValue("id")) })
}
