package upstream

import (
	"testing"

	"hotelsync/internal/simulator"
	"hotelsync/upstream/internal/mapping"
)

// BenchmarkMap scans and maps both replies of a hotel, as Fetch does.
func BenchmarkMap(b *testing.B) {
	for _, shape := range []string{simulator.ShapeUsual, simulator.ShapeHeavy} {
		b.Run(shape, func(b *testing.B) {
			profile, id := must(LoadProfile("reference")), simulator.ID(1)
			supplier := simulator.New(simulator.Options{Hotels: 1, Shape: shape})
			_, first := supplier.Reply(simulator.Call{Endpoint: simulator.Details, HotelID: id})
			_, second := supplier.Reply(simulator.Call{Endpoint: simulator.Content, HotelID: id})
			exchanges := []*exchange{{route: &profile.calls[0].route, ids: []string{id}}, {route: &profile.calls[1].route, ids: []string{id}}}
			b.SetBytes(int64(len(first) + len(second)))
			b.ReportAllocs()
			for b.Loop() {
				var parts [2]mapping.Part
				for i, body := range [][]byte{first, second} {
					x := exchanges[i]
					x.interpret(&reply{status: 200, body: body})
					parts[i] = mapping.Part{Tables: profile.calls[i].tables, Document: x.document, Hotel: x.hotels[0]}
				}
				must(mapping.Record(id, parts[:], 0))
				parts[0].Document.Release()
				parts[1].Document.Release()
			}
		})
	}
}
