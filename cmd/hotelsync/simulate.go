package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"hotelsync/internal/demo/simulator"
)

func simulateCommand(a *app) *cobra.Command {
	var o simulator.Options
	var listen string
	command := &cobra.Command{
		Use:   "simulate",
		Short: "Serve a made-up supplier that speaks the reference API",
		Long:  "Simulate serves a listing and two calls for each hotel. It also serves whole hotels: in pages at GET /v1/pages?from=1&to=500, and in a zstd file whose link POST /v1/dump gives.",
		Example: `  hotelsync simulate --hotels 100000
  hotelsync simulate --hotels 100000 --night 2 --churn 2
  hotelsync simulate --supplier 2 --listen 127.0.0.1:9092
  hotelsync simulate --quota 500 --latency 150ms --errors 1 --broken 0.1
  hotelsync simulate --night 3 --spoil placeholders --spoil-from 9000`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := o.Validate(); err != nil {
				return usage(err)
			}
			if _, _, err := net.SplitHostPort(listen); err != nil {
				return usage(fmt.Errorf("--listen %q is no host and port; write it as 127.0.0.1:9090", listen))
			}
			listener, err := net.Listen("tcp", listen)
			if err != nil {
				return fmt.Errorf("%w; give another --listen", err)
			}
			a.log.WithField("address", "http://"+listener.Addr().String()).Info("serving the simulator")
			return serveSimulator(command.Context(), listener, simulator.New(o))
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&listen, "listen", "127.0.0.1:9090", "the `address` to serve on")
	flags.IntVar(&o.Hotels, "hotels", 10_000, "hotels on the first night")
	flags.StringVar(&o.Shape, "shape", simulator.ShapeUsual, "usual (6 KB a hotel), heavy (35 KB) or bare (no rooms, images or other lists)")
	flags.Uint64Var(&o.Seed, "seed", 0, "picks the catalogue")
	flags.IntVar(&o.Supplier, "supplier", 0, "a `number` from 1: such suppliers have mostly the same hotels, each under its own ids and in its own spelling")
	flags.IntVar(&o.Flats, "flats", 0, "how many hotels of such a supplier are flats in one postcode")
	flags.IntVar(&o.Night, "night", 1, "the night to serve")
	flags.Float64Var(&o.ChurnPercent, "churn", 2, "`percent` of the hotels that change each night")
	flags.IntVar(&o.DropPerNight, "drop", 0, "hotels that leave each night")
	flags.IntVar(&o.AddPerNight, "add", 0, "hotels that join each night")
	flags.StringVar(&o.APIKey, "api-key", "", "the `key` that calls must carry; without it, any will do")
	flags.DurationVar(&o.Latency, "latency", 0, "delay of every reply")
	flags.Float64Var(&o.Quota, "quota", 0, "`requests` a second beyond which it answers 429; 0 is no quota")
	flags.Float64Var(&o.ErrorPercent, "errors", 0, "`percent` of calls that get a passing 503")
	flags.Float64Var(&o.FaultPercent, "faults", 0, "`percent` of calls that get a passing fault of any kind: cut, stalled, HTML, stray 429")
	flags.Float64Var(&o.BrokenPercent, "broken", 0, "`percent` of the hotels that always fail")
	flags.StringVar(&o.Spoil, "spoil", "", "serve a bad night of this `kind`: placeholders, images or omissions")
	flags.IntVar(&o.SpoilFrom, "spoil-from", 1, "the `number` of the first hotel that is spoilt")
	return command
}

func serveSimulator(ctx context.Context, listener net.Listener, sim *simulator.Simulator) error {
	server := &http.Server{Handler: sim, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
