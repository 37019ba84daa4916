package e2e

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"hotelsync/internal/simulator"
)

// loseCommits puts a proxy before the database. Of every so many commits, it lets
// one reach the server and then cuts the connection, so that the answer is lost.
func (s *site) loseCommits(every int64) (through *site, commits *atomic.Int64) {
	address, err := url.Parse(s.url)
	if err != nil {
		s.t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { listener.Close() })
	commits, database := new(atomic.Int64), address.Host
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, database, func() bool { return commits.Add(1)%every == 0 })
		}
	}()
	address.Host = listener.Addr().String()
	return s.with("DATABASE_URL=" + address.String()), commits
}

func relay(client net.Conn, database string, lose func() bool) {
	defer client.Close()
	server, err := net.Dial("tcp", database)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(client, server) // either side may hang up
		client.Close()
	}()
	for buffer := make([]byte, 64<<10); ; {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if bytes.HasSuffix(buffer[:n], []byte("commit\x00")) && lose() {
			client.Close()
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func TestCommitsWhoseAnswerIsLostCountOnce(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 300, ChurnPercent: 50, DropPerNight: 5}, func(t *testing.T, s *site, _ string) {
		for _, every := range []int64{11, 13, 17} {
			s.nextNight()
			lossy, commits := s.loseCommits(every)
			changed := s.sim.Changed()
			listed := 300 - len(s.sim.Dropped())
			equal(t, "counts", lossy.with("BATCH_SIZE=30").run(0, "sync").counts,
				counts{Listed: listed, Written: len(changed), Unchanged: listed - len(changed), Removed: 5})
			equal(t, "changed", s.changedHotels("changed"), changed)
			s.inStep()
			if commits.Load() < every {
				t.Error("no commit was cut")
			}
		}
	})
}
