// Command hotelsync copies a supplier's hotels into PostgreSQL.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

const (
	exitOK        = 0
	exitFailed    = 1
	exitUsage     = 2
	exitOutOfStep = 3
)

// exitError gives an error an exit code other than exitFailed. With a nil
// cause, all has been said already.
type exitError struct {
	code  int
	cause error
}

func (e exitError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func usage(cause error) error { return exitError{exitUsage, cause} }

func exitCode(err error) int {
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	if err != nil {
		return exitFailed
	}
	return exitOK
}

// gravest returns an error, with nothing more to say, that has the gravest of the errors' exit codes.
func gravest(errs ...error) error {
	for _, code := range []int{exitUsage, exitFailed, exitOutOfStep} {
		if slices.ContainsFunc(errs, func(err error) bool { return exitCode(err) == code }) {
			return exitError{code: code}
		}
	}
	return nil
}

func main() {
	abortOnCrash()
	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	err := a.execute(interruptible(), os.Args[1:]...)
	complain(a.log, err)
	os.Exit(exitCode(err))
}

// abortOnCrash makes a panic or a fatal error end in SIGABRT. Go's own exit code for them is exitUsage.
func abortOnCrash() {
	debug.SetTraceback("crash")
	// A core file would hold the credentials. Lowering a limit cannot fail.
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
}

// sameStop is how close signals must be to count as one. The timeout command
// signals both its child and the child's group.
const sameStop = 200 * time.Millisecond

// interruptible returns a context that the first signal ends. A later one ends the process.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		awaitSecondStop(signals, cancel)
		os.Exit(exitFailed)
	}()
	return ctx
}

func awaitSecondStop(signals <-chan os.Signal, onFirst func()) {
	<-signals
	first := time.Now()
	onFirst()
	for range signals {
		if time.Since(first) >= sameStop {
			return
		}
	}
}
