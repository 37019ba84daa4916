package web

import (
	"net/http"

	"hotelsync/internal/report"
)

func (s *server) showHotel(r *http.Request) (report.Hotel, error) {
	return inLane(r.Context(), s.views.listLane, func() (report.Hotel, error) { return report.ReadHotel(r.Context(), s.engine.DB, r.PathValue("id")) })
}
