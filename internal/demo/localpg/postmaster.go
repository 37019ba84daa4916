package localpg

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const host = "127.0.0.1"

// postmaster is one life of the server process.
type postmaster struct {
	process *os.Process
	exited  chan struct{}
}

// launch starts the server and waits until it accepts connections.
func (c *cluster) launch(ctx context.Context, port int, settings map[string]string) (*postmaster, error) {
	args := []string{"-D", c.dataFolder(), "-h", host, "-p", strconv.Itoa(port), "-k", ""}
	for name, value := range settings {
		args = append(args, "-c", name+"="+value)
	}
	log, err := os.Create(filepath.Join(c.folder, "postgres.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd := c.command(context.WithoutCancel(ctx), filepath.Join(c.programs, "postgres"), args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &postmaster{process: cmd.Process, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // The log says more than the exit status.
		close(p.exited)
	}()

	for !p.ready(c.dataFolder()) {
		select {
		case <-ctx.Done():
			return nil, errors.Join(context.Cause(ctx), p.quit())
		case <-p.exited:
			output, _ := os.ReadFile(log.Name())
			return nil, fmt.Errorf("postgres: %s\n%s", cmd.ProcessState, output)
		case <-time.After(10 * time.Millisecond):
		}
	}
	return p, nil
}

// ready reads the lock file, as pg_ctl does: a connection could reach a stranger who took the port.
func (p *postmaster) ready(dataFolder string) bool {
	const pidLine, statusLine = 0, 7
	content, _ := os.ReadFile(filepath.Join(dataFolder, "postmaster.pid"))
	lines := strings.Split(string(content), "\n")
	return len(lines) > statusLine &&
		lines[pidLine] == strconv.Itoa(p.process.Pid) &&
		strings.TrimSpace(lines[statusLine]) == "ready"
}

// quit is PostgreSQL's immediate shutdown: no checkpoint, and recovery at the next start.
func (p *postmaster) quit() error { return p.end(syscall.SIGQUIT) }

func (p *postmaster) end(signal syscall.Signal) error {
	if err := p.process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return fmt.Errorf("stop postgres: %w", err)
	}
	<-p.exited
	return nil
}

// freePort stays below the range for outgoing connections, one of which
// could otherwise take the port between a crash and the restart.
func freePort() (port int, err error) {
	const lowest, count = 20000, 12000
	for range 100 {
		port = lowest + rand.IntN(count)
		var listener net.Listener
		if listener, err = net.Listen("tcp", address(port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("find a free port: %w", err)
}

func address(port int) string { return net.JoinHostPort(host, strconv.Itoa(port)) }
