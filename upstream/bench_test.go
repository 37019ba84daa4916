package upstream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"runtime"
	"slices"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/profile"
)

// BenchmarkMap scans and maps the replies to a group's calls, as Fetch does.
func BenchmarkMap(b *testing.B) {
	for _, shape := range []string{simulator.ShapeUsual, simulator.ShapeHeavy} {
		b.Run(shape, func(b *testing.B) {
			id, supplier := simulator.ID(1), simulator.New(simulator.Options{Hotels: 1, Shape: shape})
			_, first := supplier.Reply(simulator.Call{Endpoint: simulator.Details, HotelID: id})
			_, second := supplier.Reply(simulator.Call{Endpoint: simulator.Content, HotelID: id})
			benchmarkMap(b, "reference", []string{id}, first, second)
		})
	}
	for _, recorded := range []struct {
		supplier, file string
		ids            []string
	}{
		{"expedia-rapid", "content-200-multiple-properties", []string{"12345", "67890"}},
		{"hotelbeds", "details-6613-6619", []string{"6613", "6619"}},
		{"liteapi", "hotel-200", []string{"lp1897"}},
	} {
		b.Run(recorded.supplier, func(b *testing.B) {
			// Indentation would add bytes that cost next to nothing.
			var body bytes.Buffer
			if err := json.Compact(&body, []byte(published(b, recorded.supplier, recorded.file))); err != nil {
				b.Fatal(err)
			}
			benchmarkMap(b, recorded.supplier, recorded.ids, body.Bytes())
		})
	}
}

func benchmarkMap(b *testing.B, supplier string, ids []string, bodies ...[]byte) {
	// This stands for the heap of a running sync. Without it the collector would run a dozen times as often.
	defer runtime.KeepAlive(make([]byte, 48<<20))
	p := must(LoadProfile(supplier))
	replies, parts := make([]*profile.Reply, len(bodies)), make([]mapping.Part, len(bodies))
	b.SetBytes(int64(len(slices.Concat(bodies...))))
	b.ReportAllocs()
	for b.Loop() {
		for i, body := range bodies {
			replies[i] = &profile.Reply{Result: attempt.Result{Status: 200}, IDs: ids}
			p.Calls[i].Interpret(replies[i], body)
		}
		for k, id := range ids {
			for i, r := range replies {
				parts[i] = mapping.Part{Tables: p.Calls[i].Tables[0], Document: r.Document, Hotel: r.Hotels[k]}
			}
			must(mapping.Record(p.Model(), id, parts, 0))
		}
		for _, r := range replies {
			r.Document.Release()
		}
	}
}

// BenchmarkFetch makes both calls for a usual hotel over loopback HTTP.
func BenchmarkFetch(b *testing.B) {
	ids := []string{simulator.ID(1)}
	c := must(New(must(LoadProfile("reference")), Options{BaseURL: serveCanned(b, ids[0]), Key: testKey, Retries: 3}))
	defer c.Close()
	b.ReportAllocs()
	b.SetParallelism(16)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if result := must(c.Fetch(b.Context(), ids))[0]; result.Record == nil {
				b.Errorf("failed: %+v", result.Failure)
			}
		}
	})
}

// serveCanned does without net/http, whose server would be half of the figures.
func serveCanned(b *testing.B, id string) (url string) {
	supplier := simulator.New(simulator.Options{Hotels: 1})
	canned := func(endpoint simulator.Endpoint) []byte {
		_, body := supplier.Reply(simulator.Call{Endpoint: endpoint, HotelID: id})
		return fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	}
	replies := map[bool][]byte{false: canned(simulator.Details), true: canned(simulator.Content)}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	b.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				request := make([]byte, 4096)
				for n, err := conn.Read(request); err == nil; n, err = conn.Read(request) {
					_, _ = conn.Write(replies[bytes.Contains(request[:n], []byte("/content "))])
				}
			}()
		}
	}()
	return "http://" + listener.Addr().String()
}

// BenchmarkReadFile unpacks, splits and maps a gzip file of usual hotels.
func BenchmarkReadFile(b *testing.B) {
	const hotels = 50_000
	supplier := simulator.New(simulator.Options{Hotels: hotels})
	var lines []byte
	for i := range hotels {
		_, content := supplier.Reply(simulator.Call{Endpoint: simulator.Content, HotelID: simulator.ID(i + 1)})
		lines = append(append(lines, bytes.TrimSpace(content)...), '\n')
	}
	packed := pack(bulk.Gzipped, lines)
	rooms := must(profile.Parse([]byte(bulkHead+"bulk: {"+dumpKeys+", id: id, tables: {hotels: {name: id}, "+
		"hotel_rooms: {each: rooms, room_id: id, name: name}, hotel_images: {each: images, url: url, caption: caption}}}"), Source, false))
	b.SetBytes(int64(len(lines)))
	for b.Loop() {
		if err := MapBulk(b.Context(), rooms, bytes.NewReader(packed), "a.gz", 1<<20, func(Portion) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}
