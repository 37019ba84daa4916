package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/demo/localpg"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/settings"
)

const demoKey = "demo-api-key"

// demoHotels is a variable so that tests can tell the same story with fewer.
var demoHotels = 5000

func demoCommand(a *app) *cobra.Command {
	var keep bool
	command := &cobra.Command{
		Use:   "demo",
		Short: "Show the whole job on a private PostgreSQL and the simulator",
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
	command.Flags().BoolVar(&keep, "keep", false, "then keep the database, the simulator and the dashboard running until Ctrl-C")
	return command
}

type demo struct {
	*app
	databaseURL string
	supplier    *simulator.Simulator
	variables   [][2]string
}

func runDemo(ctx context.Context, a *app, keep bool) (err error) {
	a.printf("Starting a private PostgreSQL and a simulated supplier.\n")
	server, err := localpg.Start(ctx, localpg.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	d := demo{app: a, databaseURL: server.URL(), supplier: simulator.New(simulator.Options{
		Hotels: demoHotels, ChurnPercent: 2, DropPerNight: 5, APIKey: demoKey, Latency: 5 * time.Millisecond, ErrorPercent: 1,
		BrokenPercent: 100 * 10 / float64(demoHotels),
	})}
	d.variables = [][2]string{
		{"DATABASE_URL", d.databaseURL}, {"UPSTREAM_URL", "http://" + listener.Addr().String()}, {"API_KEY", demoKey},
		{"RATE", "2000"}, {"RETRY_WAIT", "50ms"},
	}

	// The supplier outlives Ctrl-C for as long as the run takes to stop.
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	var group errgroup.Group
	group.Go(func() error { return serveSimulator(serving, listener, d.supplier) })
	defer func() {
		stopServing()
		err = errors.Join(err, group.Wait())
	}()

	if err := d.setEnvironment(); err != nil {
		return err
	}
	if err := d.tell(ctx); err != nil || !keep {
		return err
	}
	return d.keep(ctx)
}

// setEnvironment drops the user's own settings, so that the demo cannot touch their database or supplier.
func (d demo) setEnvironment() (err error) {
	for _, name := range settings.Given() {
		err = errors.Join(err, os.Unsetenv(name))
	}
	for _, v := range append([][2]string{{"LOG_FORMAT", "text"}, {"LOG_LEVEL", "error"}, {"LISTEN", "127.0.0.1:0"}}, d.variables...) {
		err = errors.Join(err, os.Setenv(settings.Prefix+v[0], v[1]))
	}
	return err
}

func (d demo) tell(ctx context.Context) error {
	for i, step := range []struct {
		story   string
		change  func(*simulator.Options)
		command string
		exit    int
	}{
		{english.Sprintf("The first night: %d hotels. One call in a hundred fails in passing, and 10 hotels always fail.", demoHotels), nil, "sync", exitOutOfStep},
		{"Retries mended the passing failures. The 10 hotels wait in the compensation table.", nil, "failures", exitOK},
		{"The supplier mends them, and a replay fetches only those.",
			func(o *simulator.Options) { o.BrokenPercent, o.ErrorPercent = 0, 0 }, "replay", exitOK},
		{"The second night: 2% of the hotels have changed and 5 have closed. Nothing else is written.",
			func(o *simulator.Options) { o.Night = 2 }, "sync", exitOK},
		{"A bad night: every reply is valid, but every name is TEST and every position 0,0. None of it goes live.",
			func(o *simulator.Options) { o.Spoil = "placeholders" }, "sync", exitOutOfStep},
		{"The hotels keep their old rows, and the findings say why.", nil, "held", exitOK},
		{"Suppose that someone takes the change for meant. Accepting writes what was held, without a call.", nil, "accept", exitOK},
		{"An undo puts the second night's rows back, without a call.", func(o *simulator.Options) { o.Spoil = "" }, "undo 5", exitOK},
	} {
		if step.change != nil {
			d.supplier.Update(step.change)
		}
		d.printf("\n%d. %s\n\n$ hotelsync %s\n", i+1, step.story, step.command)
		err := d.execute(ctx, strings.Fields(step.command)...)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if exitCode(err) != step.exit {
			return errors.Join(fmt.Errorf("the demo stopped at hotelsync %s", step.command), err)
		}
	}
	if err := simcheck.Compare(ctx, d.databaseURL, "public", d.supplier); err != nil {
		return err
	}
	d.printf("\nChecked: every row of the nine tables equals the supplier's data of the second night.\n")
	return nil
}

func (d demo) keep(ctx context.Context) error {
	d.supplier.Update(func(o *simulator.Options) { o.Night, o.BrokenPercent = 3, 0.2 })
	return serve(ctx, d.app, func(address string) {
		var exports strings.Builder
		for _, v := range d.variables {
			fmt.Fprintf(&exports, "  export %s%s='%s'\n", settings.Prefix, v[0], v[1])
		}
		d.printf(`
The supplier has moved on to a third night, with new changes and failures.

Dashboard: %s

To try other commands, such as hotelsync verify --sample 500, paste this into another terminal:

%s
Ctrl-C stops everything and removes the data.
`, address, exports.String())
	})
}
