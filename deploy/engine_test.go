//go:build image

package deploy

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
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

func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", cmd.Args[0], cmd.Args[1], err, out)
	}
	return out
}
