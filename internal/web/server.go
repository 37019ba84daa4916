// Package web serves the dashboard, the JSON API, the health checks and the metrics.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/run"
)

// Options describe the process that serves.
type Options struct {
	// Token guards all but the health checks and signing in. Without one, only
	// requests addressed to loopback are answered.
	Token                     string
	Version, Supplier, Schema string
	Metrics                   *Metrics
	// NextRun gives the schedule's first time after its argument. It is nil if there is no schedule.
	NextRun func(time.Time) time.Time
	Log     logrus.FieldLogger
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

type server struct {
	Options
	limits timeLimits
	engine *run.Engine
	tables []string // the model's
	views  *views
}

// Serve answers on the listener until ctx ends. It then closes the listener and
// all connections, open streams too, within two seconds.
func Serve(ctx context.Context, listener net.Listener, engine *run.Engine, options Options) error {
	return serve(ctx, listener, engine, options, usualLimits)
}

func serve(ctx context.Context, listener net.Listener, engine *run.Engine, options Options, limits timeLimits) error {
	if err := CheckListen(listener.Addr().String(), options.Token); err != nil {
		_ = listener.Close()
		return err
	}
	tables, err := engine.Schema.TableNames(ctx)
	if err != nil {
		_ = listener.Close()
		return err
	}
	s := &server{Options: options, limits: limits, engine: engine, tables: tables, views: newViews(ctx, engine)}
	httpServer := &http.Server{
		Handler:        s.handler(),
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
