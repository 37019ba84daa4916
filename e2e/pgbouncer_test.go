package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"hotelsync/internal/simulator"
)

// behindPgBouncer pools the site's connections by transaction, with fewer server connections than hotelsync opens.
func (s *site) behindPgBouncer() *site {
	address, err := url.Parse(s.url)
	if err != nil {
		s.t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	free.Close()
	password, _ := address.User.Password()
	config := filepath.Join(s.t.TempDir(), "pgbouncer.ini")
	err = os.WriteFile(config, fmt.Appendf(nil, `[databases]
* = host=%s port=%s user=%s password=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 6
`, address.Hostname(), address.Port(), address.User.Username(), password, free.Addr().(*net.TCPAddr).Port), 0o600)
	if err != nil {
		s.t.Fatal(err)
	}
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // Debian keeps it off an ordinary user's PATH
	}
	bouncer := exec.Command(program, config)
	if os.Geteuid() == 0 {
		bouncer.Args = append(bouncer.Args, "--user", "nobody")
	}
	if err := bouncer.Start(); err != nil {
		s.t.Fatalf("%v; make test installs pgbouncer", err)
	}
	s.t.Cleanup(func() {
		_ = bouncer.Process.Kill()
		_ = bouncer.Wait()
	})
	address.Host = free.Addr().String()
	s.await("PgBouncer", func() bool {
		conn, err := net.Dial("tcp", address.Host)
		return err == nil && conn.Close() == nil
	})
	return s.with("DATABASE_URL=" + address.String())
}

func TestEverythingWorksThroughPgBouncer(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 600, ChurnPercent: 10, DropPerNight: 2}).behindPgBouncer().with("RATE=2000")
	for night, mode := range []string{"table", "atomic", "swap"} {
		s := s.with("WRITE_MODE=" + mode)
		s.sim.Mark(simulator.Broken, simulator.ID(1))
		worker := s.start("worker")
		equal(t, "failed", s.run(3, "sync").Failed, 1)
		s.sim.Mark(simulator.Unmarked, simulator.ID(1))
		s.run(0, "replay")
		equal(t, "equal hotels", s.run(0, "verify").Unchanged, 600-2*night)
		s.inStep()
		equal(t, "the worker stopped", worker.hasEnded(), false)
		worker.kill()
		s.nextNight()
	}
}
