//go:build image

package deploy

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// image is what scripts/image-test.sh has built.
type image struct {
	engine, name string

	User            string
	Entrypoint, Cmd []string
}

func builtImage(t *testing.T) image {
	t.Helper()
	i := image{engine: os.Getenv("IMAGE_ENGINE"), name: os.Getenv("IMAGE")}
	var err error
	switch i.engine {
	case "docker":
		err = json.Unmarshal(output(t, exec.Command("docker", "image", "inspect", "--format", "{{json .Config}}", i.name)), &i)
	case "buildah":
		var inspection struct{ OCIv1 struct{ Config *image } }
		inspection.OCIv1.Config = &i
		err = json.Unmarshal(output(t, exec.Command("buildah", "inspect", "--type", "image", i.name)), &inspection)
	default:
		t.Fatal("run this test with make image-test")
	}
	if err != nil {
		t.Fatal(err)
	}
	return i
}

// command runs the image on the host's network. Without arguments it runs the default command.
func (i image) command(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	run := []string{"run"}
	for _, variable := range env {
		run = append(run, "--env", variable)
	}
	if i.engine == "docker" {
		run = slices.Concat(run, []string{"--rm", "--read-only", "--network", "host", i.name}, args)
	} else {
		// Unlike docker, buildah leaves the entry point and the default command to its caller.
		if len(args) == 0 {
			args = i.Cmd
		}
		container := output(t, exec.Command("buildah", "from", "--pull-never", i.name))
		run = slices.Concat(run, []string{strings.TrimSpace(string(container)), "--"}, i.Entrypoint, args)
	}
	return exec.Command(i.engine, run...)
}

// files copies the image's files to a temporary folder, and returns that.
func (i image) files(t *testing.T) string {
	t.Helper()
	buildContext, to := t.TempDir(), t.TempDir()
	dockerfile := fmt.Sprintf("FROM scratch\nCOPY --from=%s / /\n", i.name)
	if err := os.WriteFile(filepath.Join(buildContext, "Dockerfile"), []byte(dockerfile), 0o600); err != nil {
		t.Fatal(err)
	}
	output(t, exec.Command(i.engine, "build", "--pull=false", "--output", "type=local,dest="+to, buildContext))
	return to
}

// terminate sends SIGTERM to the container's process. Docker passes the signal on; buildah would turn it into SIGKILL.
func (i image) terminate(run *exec.Cmd) error {
	if i.engine == "docker" {
		return run.Process.Signal(syscall.SIGTERM)
	}
	for family := []int{run.Process.Pid}; len(family) > 0; family = append(family[1:], children(family[0])...) {
		commandLine, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", family[0]))
		if strings.HasPrefix(string(commandLine), i.Entrypoint[0]+"\x00") {
			return syscall.Kill(family[0], syscall.SIGTERM)
		}
	}
	return errors.New("no process under buildah runs the entry point")
}

func children(parent int) (pids []int) {
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		status, _ := os.ReadFile(path) // the process may have ended
		if strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", cmd.Args[0], cmd.Args[1], err, out)
	}
	return out
}
