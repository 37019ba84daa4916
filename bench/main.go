// Command bench measures hotelsync against simpler designs, and holds it to its targets.
//
// Every contender is a process of its own. It syncs from the same simulator into a fresh database on a
// durable PostgreSQL with default settings, and its rows are checked after every run. Before a timed
// run, loaded tables are vacuumed and analysed, and the server takes a checkpoint.
//
// Results go to standard output as Markdown, and progress to standard error. A missed target does not
// change the exit status; wrong rows do.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"hotelsync/internal/demo/localpg"
)

// bench is one invocation.
type bench struct {
	options
	server  *localpg.Server
	targets []target
}

var sections = map[string]func(*bench, context.Context) error{
	"speed":      (*bench).speed,
	"quota":      (*bench).quota,
	"memory":     (*bench).memory,
	"model":      (*bench).model,
	"history":    (*bench).history,
	"refresh":    (*bench).refresh,
	"bulk":       (*bench).bulk,
	"bulk-scale": (*bench).bulkScale,
	"suppliers":  (*bench).suppliers,
	"accuracy":   (*bench).accuracy,
	"catalogue":  (*bench).catalogue,
	"huge":       (*bench).hugeMemory,
	"scale":      (*bench).scale,
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if design := os.Getenv(designVariable); design != "" {
		err = actAsBaseline(ctx, design)
	} else {
		err = run(ctx, os.Args[1:])
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) (err error) {
	b := new(bench)
	if b.options, err = parseOptions(args); err != nil {
		return err
	}
	if b.server, err = localpg.Start(ctx, localpg.Options{Durable: true}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.server.Stop()) }()

	version, err := serverVersion(ctx, b.server.URL())
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s, PostgreSQL %s. Each figure is the median of %d. MB is 2^20 bytes.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), version, b.repeat)
	defer func() { printTargets(b.targets) }()
	for _, name := range b.sections {
		if err := sections[name](b, ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
