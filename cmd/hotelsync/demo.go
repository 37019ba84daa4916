package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/demo/localpg"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/settings"
)

const demoKey = "demo-api-key"

// demoHotels is a variable so that tests can tell the same story with fewer.
var demoHotels = 2000

func demoCommand(a *app) *cobra.Command {
	var keep bool
	command := &cobra.Command{
		Use:   "demo",
		Short: "Show the whole job on a private PostgreSQL and simulated suppliers",
		Long:  "Demo ignores your HOTELSYNC_ settings, and leaves nothing behind. It needs PostgreSQL's server programs, but no running server.",
		Example: `  hotelsync demo
  hotelsync demo --keep`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if a.json {
				return usage(errors.New("demo has no JSON form"))
			}
			return runDemo(command.Context(), a, keep)
		},
	}
	command.Flags().BoolVar(&keep, "keep", false, "then keep the database, the suppliers and the dashboard running until Ctrl-C")
	return command
}

type demo struct {
	*app
	databaseURL  string
	north, south demoSupplier
	steps        int // told so far
}

type demoSupplier struct {
	*simulator.Simulator
	url string
}

func runDemo(ctx context.Context, a *app, keep bool) (err error) {
	a.printf("Starting a private PostgreSQL and two simulated suppliers.\n")
	server, err := localpg.Start(ctx, localpg.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()

	// The suppliers outlive Ctrl-C for as long as the run takes to stop.
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	var group errgroup.Group
	defer func() {
		stopServing()
		err = errors.Join(err, group.Wait())
	}()
	start := func(options simulator.Options) (demoSupplier, error) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return demoSupplier{}, err
		}
		options.Hotels, options.ChurnPercent, options.APIKey, options.Latency = demoHotels, 2, demoKey, 5*time.Millisecond
		supplier := demoSupplier{simulator.New(options), "http://" + listener.Addr().String()}
		group.Go(func() error { return serveSimulator(serving, listener, supplier.Simulator) })
		return supplier, nil
	}
	north, northErr := start(simulator.Options{Supplier: 1, DropPerNight: 5, ErrorPercent: 1, BrokenPercent: 100 * 10 / float64(demoHotels)})
	south, southErr := start(simulator.Options{Supplier: 2})
	if err := errors.Join(northErr, southErr); err != nil {
		return err
	}

	d := &demo{app: a, databaseURL: server.URL(), north: north, south: south}
	if err := d.tellOfOneSupplier(ctx); err != nil {
		return err
	}
	if err := d.tellOfTheCatalogue(ctx); err != nil || !keep {
		return err
	}
	return d.keep(ctx)
}

// setEnvironment drops all other settings, so that the demo cannot touch the user's database or supplier.
func (d *demo) setEnvironment(ofSuppliers ...string) (err error) {
	for _, name := range settings.Given() {
		err = errors.Join(err, os.Unsetenv(name))
	}
	for _, pair := range slices.Concat([]string{"LOG_FORMAT=text", "LOG_LEVEL=error", "LISTEN=127.0.0.1:0"}, d.sharedSettings(), ofSuppliers) {
		name, value, _ := strings.Cut(pair, "=")
		err = errors.Join(err, os.Setenv(settings.Prefix+name, value))
	}
	return err
}

func (d *demo) sharedSettings() []string {
	return []string{"DATABASE_URL=" + d.databaseURL, "RATE=2000", "RETRY_WAIT=50ms"}
}

func (d *demo) settingsOfBoth() []string {
	return []string{
		"SUPPLIERS=north,south", "CATALOGUE=catalogue",
		"NORTH_SUPPLIER=reference", "NORTH_UPSTREAM_URL=" + d.north.url, "NORTH_API_KEY=" + demoKey, "NORTH_SCHEMA=public",
		"SOUTH_SUPPLIER=reference", "SOUTH_UPSTREAM_URL=" + d.south.url, "SOUTH_API_KEY=" + demoKey,
	}
}

func (d *demo) keep(ctx context.Context) error {
	d.north.Update(func(o *simulator.Options) { o.Night, o.BrokenPercent = 3, 0.2 })
	d.only = "" // the last step's flag
	return serve(ctx, d.app, func(address string) {
		var exports strings.Builder
		for _, pair := range slices.Concat(d.sharedSettings(), d.settingsOfBoth()) {
			name, value, _ := strings.Cut(pair, "=")
			fmt.Fprintf(&exports, "  export %s%s='%s'\n", settings.Prefix, name, value)
		}
		d.printf(`
North has moved on to a third night, with new changes and failures.

Dashboard:       %s
Pairs to review: %[1]s/review

To try other commands, such as hotelsync verify --sample 500, paste this into another terminal.
Add --supplier north to those that are for one supplier.

%s
Ctrl-C stops everything and removes the data.
`, address, exports.String())
	})
}
