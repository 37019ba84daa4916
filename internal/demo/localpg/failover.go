package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// Backup takes a base backup of the running server for FailOver, in place of any earlier one.
func (s *Server) Backup(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.cluster
	if err := os.RemoveAll(c.backupFolder()); err != nil {
		return err
	}
	backup := c.command(ctx, filepath.Join(c.programs, "pg_basebackup"), "--pgdata", c.backupFolder(),
		"--host", host, "--port", strconv.Itoa(s.port), "--username", superuser, "--no-password",
		"--checkpoint", "fast", "--no-sync", "--no-manifest")
	backup.Env = append(backup.Env, "PGPASSWORD="+s.password)
	if err := runToEnd(ctx, backup); err != nil {
		return errors.Join(err, os.RemoveAll(c.backupFolder()))
	}
	return nil
}

// FailOver stops the server at once and starts the backup in its place, on the same port.
// Every commit since Backup is lost, as with a replica that lagged, and the backup is used up.
func (s *Server) FailOver(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.cluster
	if _, err := os.Stat(c.backupFolder()); err != nil {
		return fmt.Errorf("fail over: call Backup first: %w", err)
	}
	if err := s.postmaster.quit(); err != nil {
		return err
	}
	if err := os.RemoveAll(c.dataFolder()); err != nil {
		return err
	}
	if err := os.Rename(c.backupFolder(), c.dataFolder()); err != nil {
		return err
	}
	return s.relaunch(ctx)
}

func (c *cluster) backupFolder() string { return filepath.Join(c.folder, "backup") }
