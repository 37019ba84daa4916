package localpg

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, options Options) *Server {
	t.Helper()
	server, err := Start(t.Context(), options)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	return server
}

func query(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	must(t, err)
	return string(results[len(results)-1].Rows[0][0])
}

func listening(address string) bool {
	conn, err := net.Dial("tcp", address)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestCommitsSurviveACrash(t *testing.T) {
	t.Parallel()
	server := start(t, Options{})
	url, err := server.CreateDatabase(t.Context(), "odd name")
	must(t, err)
	query(t, url, "CREATE TABLE cities (name text); INSERT INTO cities VALUES ('東京') RETURNING name")

	must(t, server.Crash())
	if listening(address(server.port)) {
		t.Fatal("still listening after the crash")
	}
	must(t, server.Restart(t.Context()))
	if got := query(t, url, "SELECT length(name) FROM cities"); got != "2" {
		t.Errorf("length of 東京 = %s, want 2", got)
	}
}

func TestDurableServerSyncsAndStopLeavesNothing(t *testing.T) {
	t.Parallel()
	server := start(t, Options{Durable: true, Settings: map[string]string{"work_mem": "7MB"}})
	got := query(t, server.URL(), "SELECT current_setting('fsync') || ' ' || current_setting('work_mem')")
	if got != "on 7MB" {
		t.Errorf("fsync and work_mem = %s, want on 7MB", got)
	}
	if _, err := pgx.Connect(t.Context(), strings.Replace(server.URL(), server.password, "wrong", 1)); err == nil {
		t.Error("a wrong password was accepted")
	}
	must(t, server.Stop())
	if listening(address(server.port)) || exists(server.cluster.folder) {
		t.Error("the server or its folder outlived Stop")
	}
}

func TestFailedStartQuotesTheServer(t *testing.T) {
	t.Parallel()
	_, err := Start(t.Context(), Options{Settings: map[string]string{"no_such_setting": "1"}})
	if err == nil || !strings.Contains(err.Error(), "no_such_setting") {
		t.Errorf("got %v, want the server's complaint", err)
	}
}

func TestCancelledStart(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestServerEndsWithAKilledParent(t *testing.T) {
	t.Parallel()
	const asParent = "LOCALPG_TEST_PARENT"
	if os.Getenv(asParent) != "" {
		server := start(t, Options{})
		fmt.Printf("%s\t%s\n", address(server.port), server.cluster.folder)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}

	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), asParent+"=1")
	_, err := parent.StdinPipe()
	must(t, err)
	output, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	address, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
	if !exists(folder) || !listening(address) {
		t.Fatalf("the parent started no server: %s", line)
	}

	must(t, parent.Process.Kill())
	_ = parent.Wait()
	for deadline := time.Now().Add(time.Minute); exists(folder) || listening(address); {
		if time.Now().After(deadline) {
			t.Fatal("the server or its folder outlived the parent")
		}
		time.Sleep(20 * time.Millisecond)
	}
}
