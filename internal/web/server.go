// Package web serves the dashboard, the JSON API, the health checks and the metrics.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/run"
)

// Options describe the process that serves.
type Options struct {
	// Token guards all but the health checks and signing in. Without one, only
	// requests addressed to loopback are answered.
	Token   string
	Version string
	Log     logrus.FieldLogger
	// Several puts each supplier under /suppliers/NAME/, behind a first page for
	// all. Without it, Suppliers has one entry, which is served at the root.
	Several   bool
	Suppliers []Supplier
	// Catalogue returns the catalogue, or why there is none now, on the terms of
	// Supplier.Engine. It is nil if the process keeps none.
	Catalogue func() (*catalogue.Catalogue, error)
}

// Supplier is one of those that the process serves.
type Supplier struct {
	Name, Profile, Schema string
	// NextRun gives the schedule's first time after its argument. It is nil if there is no schedule.
	NextRun func(time.Time) time.Time
	// Metrics may be nil if there will never be an engine.
	Metrics *Metrics
	// Engine returns the engine, or why there is none now. It must not wait, and
	// operators are shown its error, which must hold no secret.
	Engine func() (*run.Engine, error)
}

const (
	maxHeaderBytes  = 32 << 10
	maxBodyBytes    = 1 << 20
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = time.Second
)

// timeLimits bound how long a request may take to arrive, and to be answered.
type timeLimits struct{ read, reply time.Duration }

var usualLimits = timeLimits{read: 10 * time.Second, reply: 30 * time.Second}

// Serve answers on the listener until ctx ends. It then closes the listener and
// all connections, open streams too, within two seconds.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	return serve(ctx, listener, options, usualLimits)
}

func serve(ctx context.Context, listener net.Listener, options Options, limits timeLimits) error {
	if err := CheckListen(listener.Addr().String(), options.Token); err != nil {
		_ = listener.Close()
		return err
	}
	portal := newPortal(ctx, options, limits)
	stopIndexing := portal.startIndexing()
	defer stopIndexing()
	httpServer := &http.Server{
		Handler:        portal.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    limits.read,
		WriteTimeout:   limits.reply + limits.read, // leaves time to say that the reply timed out
		IdleTimeout:    idleTimeout,
	}
	stopped := make(chan error, 1)
	go func() { stopped <- httpServer.Serve(listener) }()
	defer httpServer.Close()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	_ = httpServer.Shutdown(grace) // Close ends the connections that outstay it
	if err := <-stopped; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
