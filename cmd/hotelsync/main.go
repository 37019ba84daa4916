// Command hotelsync copies a supplier's hotels into PostgreSQL.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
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

func main() {
	addBallast()
	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	err := a.execute(interruptible(), os.Args[1:]...)
	a.complain(err)
	os.Exit(exitCode(err))
}

// interruptible returns a context that the first signal ends. The second ends the process.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		<-signals
		os.Exit(exitFailed)
	}()
	return ctx
}
