package localpg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

const superuser = "postgres"

// cluster is a data folder, with the programs and the account that work on it.
type cluster struct {
	programs string
	folder   string
	account  *syscall.Credential // nil: the caller's own

	janitor  *exec.Cmd
	lifeline io.Closer
}

// janitorScript waits until its input closes, which the kernel sees to however this process ends.
// Unlike a parent-death signal, that works on macOS too and leaves no folder behind.
const janitorScript = `read -r line; "$1/pg_ctl" stop -s -m immediate -D "$2/data"; rm -rf "$2"`

func newCluster(ctx context.Context, password string) (*cluster, error) {
	programs, err := findPrograms(packageFolders)
	if err != nil {
		return nil, err
	}
	account, err := unprivilegedAccount()
	if err != nil {
		return nil, err
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(parent, "hotelsync-pg-")
	if err != nil {
		return nil, err
	}
	c := &cluster{programs: programs, folder: folder, account: account}
	if err := c.startJanitor(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	if err := c.initialise(ctx, password); err != nil {
		return nil, errors.Join(err, c.remove())
	}
	return c, nil
}

func (c *cluster) startJanitor() (err error) {
	if err := c.handOver(c.folder); err != nil {
		return err
	}
	c.janitor = c.command(context.Background(), "/bin/sh", "-c", janitorScript, "janitor", c.programs, c.folder)
	if c.lifeline, err = c.janitor.StdinPipe(); err != nil {
		return err
	}
	if err := c.janitor.Start(); err != nil {
		return fmt.Errorf("work in %s, which TMPDIR can move: %w", c.folder, err)
	}
	return nil
}

func (c *cluster) initialise(ctx context.Context, password string) error {
	passwordFile := filepath.Join(c.folder, "password")
	if err := os.WriteFile(passwordFile, []byte(scramVerifier(password)), 0o600); err != nil {
		return err
	}
	if err := c.handOver(passwordFile); err != nil {
		return err
	}
	initdb := c.command(ctx, filepath.Join(c.programs, "initdb"), "--pgdata", c.dataFolder(),
		"--username", superuser, "--pwfile", passwordFile, "--auth", "scram-sha-256",
		"--encoding", "UTF8", "--locale", "C", "--no-sync")
	return runToEnd(ctx, initdb)
}

// runToEnd runs a prepared command. When the context ends, so do the command's children.
func runToEnd(ctx context.Context, cmd *exec.Cmd) error {
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if output, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, output)
	}
	return nil
}

// command prepares a program in a process group of its own, so that Ctrl-C reaches only the caller.
func (c *cluster) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = c.folder
	cmd.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin", "LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: c.account}
	return cmd
}

func (c *cluster) dataFolder() string { return filepath.Join(c.folder, "data") }

func (c *cluster) handOver(path string) error {
	if c.account == nil {
		return nil
	}
	return os.Chown(path, int(c.account.Uid), int(c.account.Gid))
}

func (c *cluster) remove() error {
	if err := c.lifeline.Close(); err != nil {
		return err
	}
	// The janitor's account can empty the folder, but cannot take it out of a TMPDIR that only root may write to.
	_ = c.janitor.Wait()
	return os.RemoveAll(c.folder)
}

// unprivilegedAccount picks an account for root, as whom PostgreSQL refuses to run.
func unprivilegedAccount() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		account, err := user.Lookup(name)
		if err != nil {
			continue
		}
		// Signed, because nobody is -2 on macOS.
		uid, uidErr := strconv.ParseInt(account.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(account.Gid, 10, 64)
		if uidErr == nil && gidErr == nil {
			return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, nil
		}
	}
	return nil, errors.New("PostgreSQL cannot run as root, and there is no user postgres or nobody")
}
