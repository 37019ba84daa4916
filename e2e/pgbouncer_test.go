package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

// behindPgBouncer pools the site's connections by transaction, with fewer server connections than hotelsync opens.
func (s *site) behindPgBouncer() *site {
	address, err := url.Parse(s.URL)
	if err != nil {
		s.T.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.T.Fatal(err)
	}
	free.Close()
	password, _ := address.User.Password()
	config := filepath.Join(s.T.TempDir(), "pgbouncer.ini")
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
		s.T.Fatal(err)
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
		s.T.Fatalf("%v; make test installs pgbouncer", err)
	}
	s.T.Cleanup(func() {
		_ = bouncer.Process.Kill()
		_ = bouncer.Wait()
	})
	address.Host = free.Addr().String()
	s.Await("PgBouncer", func() bool {
		conn, err := net.Dial("tcp", address.Host)
		return err == nil && conn.Close() == nil
	})
	return s.with("DATABASE_URL=" + address.String())
}

func TestEverythingWorksThroughPgBouncer(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 60, ChurnPercent: 10, DropPerNight: 2}).behindPgBouncer().with("RATE=2000", "BATCH_SIZE=5", "PARTITIONS=4")
	for night, mode := range []string{"table", "atomic", "swap"} {
		s := s.with("WRITE_MODE=" + mode)
		s.Sim.Mark(simulator.Broken, simulator.ID(1))
		worker := s.spawnWorker()
		Equal(t, "failed", s.command(3, "sync").Failed, 1)
		s.Sim.Mark(simulator.Unmarked, simulator.ID(1))
		s.command(0, "replay")
		Equal(t, "equal hotels", s.command(0, "verify").Unchanged, 60-2*night)
		s.InStep()
		Equal(t, "the worker stopped", worker.hasEnded(), false)
		worker.signal(syscall.SIGTERM)
		worker.exits(0)
		s.NextNight()
	}
}
