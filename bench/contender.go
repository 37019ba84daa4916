package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"hotelsync/bench/baseline"
	"hotelsync/bench/recipe"
	"hotelsync/bench/shop"
)

// contender is hotelsync in one write mode, or the baseline of that name.
type contender struct {
	name          string
	writeMode     string // empty for a baseline
	shopProfile   string // the file of the shop's profile; empty for the nine tables
	recipeProfile string // the file of the recipe's profile, if it fills a site's tables too
	recipeSQL     string
	languages     string // empty for the default
	dumps         dumps  // where it reads whole hotels; zero if it calls the supplier
}

var hotelsync = contender{name: "hotelsync", writeMode: "table"}

var contenders = []contender{
	{name: baseline.FetchFloor},
	{name: baseline.CopyFloor},
	{name: baseline.PerHotel},
	{name: baseline.Batched},
	{name: baseline.PlainCopy},
	hotelsync,
	{name: "hotelsync-atomic", writeMode: "atomic"},
	{name: "hotelsync-swap", writeMode: "swap"},
}

func (c contender) readsFile() bool { return c.dumps.format != nil }

func (c contender) isFloor() bool {
	return c.name == baseline.FetchFloor || c.timesItself()
}

func (c contender) timesItself() bool {
	return c.name == baseline.CopyFloor || c.name == baseline.FileFloor
}

func (c contender) tables() []string {
	if c.shopProfile != "" {
		return shop.Tables
	}
	if c.recipeProfile != "" {
		return slices.Concat(nineTables, recipe.Tables)
	}
	return nineTables
}

// designVariable makes this program act as a baseline, so that each has a runtime and a heap to itself.
const designVariable = "BENCH_BASELINE"

// fileVariable names the file that a baseline loads.
const fileVariable = "BENCH_FILE"

// summary is what a contender prints when it is done.
type summary struct {
	Seconds float64 `json:"seconds"`
}

func actAsBaseline(ctx context.Context, design string) error {
	pool, err := baseline.Connect(ctx, os.Getenv("HOTELSYNC_DATABASE_URL"))
	if err != nil {
		return err
	}
	defer pool.Close()
	var took time.Duration
	if load := baseline.Loaders[design]; load != nil {
		took, err = load(ctx, baseline.File(os.Getenv(fileVariable)), pool)
	} else {
		supplier := baseline.NewSupplier(os.Getenv("HOTELSYNC_UPSTREAM_URL"), os.Getenv("HOTELSYNC_API_KEY"))
		took, err = baseline.Designs[design](ctx, supplier, pool)
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(summary{Seconds: took.Seconds()})
}

// usage is what a process cost.
type usage struct{ seconds, cpuSeconds, peakMB float64 }

// sync runs the contender once. Its time is the process's, from start to exit.
func (c contender) sync(ctx context.Context, binary string, settings []string, night int) (usage, error) {
	args := []string{"sync", "--json"}
	if c.readsFile() {
		args = append(args, "--from", c.dumps.file(night))
		settings = append(slices.Clone(settings), fileVariable+"="+c.dumps.file(night))
	}
	cmd := command(ctx, binary, append(slices.Clone(settings), "HOTELSYNC_WRITE_MODE="+c.writeMode), args...)
	if c.writeMode == "" {
		self, err := os.Executable()
		if err != nil {
			return usage{}, err
		}
		cmd = command(ctx, self, append(slices.Clone(settings), designVariable+"="+c.name))
	}
	used, output, err := measure(cmd)
	if err != nil {
		return usage{}, err
	}
	if c.timesItself() {
		// Most of that process is preparation, so it times itself.
		var own summary
		err = json.Unmarshal(output, &own)
		used = usage{seconds: own.Seconds}
	}
	return used, err
}

// measure runs a process to its end, and returns what it cost and printed.
func measure(cmd *exec.Cmd) (usage, []byte, error) {
	start := time.Now()
	output, err := execute(cmd)
	if err != nil {
		return usage{}, nil, err
	}
	state := cmd.ProcessState
	return usage{
		seconds:    time.Since(start).Seconds(),
		cpuSeconds: (state.UserTime() + state.SystemTime()).Seconds(),
		peakMB:     peakMB(state),
	}, output, nil
}

// command leaves out the caller's own settings, which could name a real supplier or database.
func command(ctx context.Context, program string, settings []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "HOTELSYNC_") })
	cmd.Env = append(cmd.Env, settings...)
	return cmd
}

func execute(cmd *exec.Cmd) ([]byte, error) {
	var log bytes.Buffer
	cmd.Stderr = &log
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", cmd, err, log.Bytes()[max(log.Len()-4000, 0):], output)
	}
	return output, nil
}

// peakMB is the peak resident set. Linux starts a child's at its parent's, so this program stays small.
func peakMB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / megabyte
	}
	return peak * 1024 / megabyte
}
