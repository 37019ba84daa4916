package e2e

import (
	"encoding/json"
	"os/exec"
	"strings"
	"syscall"
	"time"

	. "hotelsync/internal/testkit/runtest"
)

// process is a hotelsync that runs beside the test.
type process struct {
	site           *site
	command        *exec.Cmd
	stdout, stderr Transcript
	ended          chan struct{}
}

// spawn runs a command with --json.
func (s *site) spawn(args ...string) *process {
	s.T.Helper()
	return s.spawnPlain(append(args[:len(args):len(args)], "--json")...)
}

func (s *site) spawnPlain(args ...string) *process {
	s.T.Helper()
	p := &process{site: s, command: exec.Command(binary, args...), ended: make(chan struct{})}
	p.command.Stdout, p.command.Stderr = &p.stdout, &p.stderr
	p.command.Env = []string{"GORACE=atexit_sleep_ms=0"}
	for name, value := range s.settings {
		p.command.Env = append(p.command.Env, "HOTELSYNC_"+name+"="+value)
	}
	if err := p.command.Start(); err != nil {
		s.T.Fatal(err)
	}
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // the exit code says it all
	}()
	s.T.Cleanup(func() {
		p.kill()
		said := p.stdout.String() + p.stderr.String()
		for _, never := range []string{APIKey, "DATA RACE", "goroutine "} {
			if strings.Contains(said, never) {
				s.T.Errorf("hotelsync %v printed %q", args, never)
			}
		}
		if log := p.stderr.String(); s.T.Failed() && log != "" {
			s.showLog(args, log)
		}
	})
	return p
}

func (s *site) spawnWorker() *process {
	s.T.Helper()
	p := s.spawn("worker")
	p.awaitLog("worker ready")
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
	p.site.T.Helper()
	select {
	case <-p.ended:
	case <-time.After(LongWait):
		p.signal(syscall.SIGQUIT) // its stacks go to its log
		<-p.ended
		p.site.T.Fatalf("hotelsync %v hung", p.command.Args[1:])
	}
	return p.command.ProcessState.ExitCode()
}

func (p *process) exits(want int) *process {
	p.site.T.Helper()
	if code := p.wait(); code != want {
		p.site.T.Fatalf("hotelsync %v exited %d, want %d\n%s", p.command.Args[1:], code, want, p.stdout.String())
	}
	return p
}

func (p *process) awaitLog(text string) {
	p.site.T.Helper()
	p.site.Await("the log to say "+text, func() bool {
		ended := p.hasEnded()
		said := strings.Contains(p.stderr.String(), text)
		if ended && !said {
			p.site.T.Fatalf("hotelsync %v ended without saying %q", p.command.Args[1:], text)
		}
		return said
	})
}

func printed[T any](p *process) (document T) {
	p.site.T.Helper()
	if err := json.Unmarshal([]byte(p.stdout.String()), &document); err != nil {
		p.site.T.Fatalf("hotelsync %v printed no JSON: %v\n%s", p.command.Args[1:], err, p.stdout.String())
	}
	return document
}
