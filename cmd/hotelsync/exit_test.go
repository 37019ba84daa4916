package main

import (
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestSignalsThatComeTogetherAreOneStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		signals := make(chan os.Signal, 2)
		var stopped, exited atomic.Bool
		go func() {
			awaitSecondStop(signals, func() { stopped.Store(true) })
			exited.Store(true)
		}()
		for i, pause := range []time.Duration{0, 10 * time.Millisecond, 300 * time.Millisecond} {
			time.Sleep(pause)
			signals <- syscall.SIGTERM
			synctest.Wait()
			if !stopped.Load() || exited.Load() != (i == 2) {
				t.Errorf("after signal %d: stopped %t, exited %t", i+1, stopped.Load(), exited.Load())
			}
		}
	})
}

func TestACrashIsNotTakenForBadSettings(t *testing.T) {
	const variable = "TEST_CRASH"
	crashes := map[string]func(){"panic:": func() { panic("on purpose") }, "fatal error:": new(sync.Mutex).Unlock}
	if crash := crashes[os.Getenv(variable)]; crash != nil {
		abortOnCrash()
		go crash()
		select {}
	}
	for kind := range crashes {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+kind)
		output, err := child.CombinedOutput()
		wantText(t, string(output), kind)
		if child.ProcessState == nil || child.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGABRT {
			t.Errorf("%s ended with %v, want SIGABRT", kind, err)
		}
	}
}
