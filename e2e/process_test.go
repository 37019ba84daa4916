package e2e

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// process is a hotelsync that runs beside the test.
type process struct {
	site           *site
	command        *exec.Cmd
	stdout, stderr transcript
	ended          chan struct{}
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// start runs a command with --json.
func (s *site) start(args ...string) *process {
	s.t.Helper()
	return s.startPlain(append(args[:len(args):len(args)], "--json")...)
}

func (s *site) startPlain(args ...string) *process {
	s.t.Helper()
	p := &process{site: s, command: exec.Command(binary, args...), ended: make(chan struct{})}
	p.command.Stdout, p.command.Stderr = &p.stdout, &p.stderr
	p.command.Env = []string{"GORACE=atexit_sleep_ms=0"}
	for name, value := range s.settings {
		p.command.Env = append(p.command.Env, "HOTELSYNC_"+name+"="+value)
	}
	if err := p.command.Start(); err != nil {
		s.t.Fatal(err)
	}
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // the exit code says it all
	}()
	s.t.Cleanup(func() {
		p.kill()
		said := p.stdout.String() + p.stderr.String()
		for _, never := range []string{apiKey, "DATA RACE", "goroutine "} {
			if strings.Contains(said, never) {
				s.t.Errorf("hotelsync %v printed %q", args, never)
			}
		}
		if log := p.stderr.String(); s.t.Failed() && log != "" {
			s.showLog(args, log)
		}
	})
	return p
}

func (p *process) signal(signal syscall.Signal) {
	_ = p.command.Process.Signal(signal) // it may have ended
}

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) wait() (code int) {
	p.site.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(longWait):
		p.signal(syscall.SIGQUIT) // its stacks go to its log
		<-p.ended
		p.site.t.Fatalf("hotelsync %v hung", p.command.Args[1:])
	}
	return p.command.ProcessState.ExitCode()
}

func (p *process) exits(want int) *process {
	p.site.t.Helper()
	if code := p.wait(); code != want {
		p.site.t.Fatalf("hotelsync %v exited %d, want %d\n%s", p.command.Args[1:], code, want, p.stdout.String())
	}
	return p
}

func (p *process) awaitLog(text string) {
	p.site.t.Helper()
	p.site.await("the log to say "+text, func() bool {
		ended := p.hasEnded()
		said := strings.Contains(p.stderr.String(), text)
		if ended && !said {
			p.site.t.Fatalf("hotelsync %v ended without saying %q", p.command.Args[1:], text)
		}
		return said
	})
}

func printed[T any](p *process) (document T) {
	p.site.t.Helper()
	if err := json.Unmarshal([]byte(p.stdout.String()), &document); err != nil {
		p.site.t.Fatalf("hotelsync %v printed no JSON: %v\n%s", p.command.Args[1:], err, p.stdout.String())
	}
	return document
}
