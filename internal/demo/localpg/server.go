// Package localpg runs a private, throwaway PostgreSQL for the demo, the tests and the benchmark.
package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"sync"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// Options configure a Server. The zero value suits tests.
type Options struct {
	// Durable keeps PostgreSQL's default settings. Otherwise the server takes 400 connections and
	// never waits for the disk: its commits survive Crash, but would not survive a power cut.
	Durable bool
	// Settings are further server settings, by name.
	Settings map[string]string
}

func (o Options) serverSettings() map[string]string {
	settings := map[string]string{}
	if !o.Durable {
		settings = map[string]string{"fsync": "off", "full_page_writes": "off", "max_connections": "400"}
	}
	maps.Copy(settings, o.Settings)
	return settings
}

// Server is a PostgreSQL cluster in a temporary folder, on a loopback port, with a random password.
// It stops and its folder is removed when the process that started it ends, even by SIGKILL.
// It is safe for concurrent use.
type Server struct {
	cluster  *cluster
	port     int
	password string
	settings map[string]string

	mu         sync.Mutex
	postmaster *postmaster
	stopped    bool
}

// Start creates a cluster and waits until it accepts connections. The context bounds only the start.
func Start(ctx context.Context, options Options) (*Server, error) {
	s := &Server{password: rand.Text(), settings: options.serverSettings()}
	var err error
	if s.cluster, err = newCluster(ctx, s.password); err != nil {
		return nil, err
	}
	if s.port, err = freePort(); err == nil {
		s.postmaster, err = s.cluster.launch(ctx, s.port, s.settings)
	}
	if err != nil {
		return nil, errors.Join(err, s.cluster.remove())
	}
	return s, nil
}

// URL connects to the database "postgres" as a superuser.
func (s *Server) URL() string { return s.databaseURL("postgres") }

func (s *Server) databaseURL(name string) string {
	u := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, s.password),
		Host:     address(s.port),
		Path:     "/" + name,
		RawQuery: "sslmode=disable",
	}
	return u.String()
}

// CreateDatabase creates an empty database and returns its URL.
func (s *Server) CreateDatabase(ctx context.Context, name string) (string, error) {
	return s.CopyDatabase(ctx, "template1", name)
}

// CopyDatabase creates a copy of a database that nobody is connected to, and returns its URL.
func (s *Server) CopyDatabase(ctx context.Context, original, name string) (string, error) {
	if err := s.exec(ctx, "CREATE DATABASE "+pgx.Identifier{name}.Sanitize()+" TEMPLATE "+pgx.Identifier{original}.Sanitize()); err != nil {
		return "", fmt.Errorf("create database %s: %w", name, err)
	}
	return s.databaseURL(name), nil
}

// DropDatabase ends a database's connections and drops it.
func (s *Server) DropDatabase(ctx context.Context, name string) error {
	if err := s.exec(ctx, "DROP DATABASE "+pgx.Identifier{name}.Sanitize()+" WITH (FORCE)"); err != nil {
		return fmt.Errorf("drop database %s: %w", name, err)
	}
	return nil
}

func (s *Server) exec(ctx context.Context, statement string) error {
	conn, err := pgx.Connect(ctx, s.URL())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

// Crash stops the server at once, without a checkpoint, and keeps its data for Restart.
func (s *Server) Crash() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.postmaster.quit()
}

// Restart brings the server back on the same port. A server that still runs is crashed first.
func (s *Server) Restart(ctx context.Context) error { return s.restart(ctx, syscall.SIGQUIT) }

// RestartCleanly is Restart after a checkpoint, so unlogged tables keep their rows.
func (s *Server) RestartCleanly(ctx context.Context) error { return s.restart(ctx, syscall.SIGINT) }

func (s *Server) restart(ctx context.Context, signal syscall.Signal) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return errors.New("restart postgres: the server was stopped and its data removed")
	}
	if err := s.postmaster.end(signal); err != nil {
		return err
	}
	return s.relaunch(ctx)
}

func (s *Server) relaunch(ctx context.Context) error {
	restarted, err := s.cluster.launch(ctx, s.port, s.settings)
	if err != nil {
		return err
	}
	s.postmaster = restarted
	return nil
}

// Stop ends the server and removes its data. Further calls do nothing.
func (s *Server) Stop() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return nil
	}
	s.stopped = true
	return errors.Join(s.postmaster.quit(), s.cluster.remove())
}
