package main

import (
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/settings"
)

// readExample decodes a file of deploy/, with the defaults of Compose's ${NAME:-default}.
func readExample[T any](t *testing.T, name string) (example T) {
	t.Helper()
	source, err := os.ReadFile("../../deploy/" + name)
	if err == nil {
		err = yaml.Unmarshal(regexp.MustCompile(`\$\{\w+:-(.*?)\}`).ReplaceAll(source, []byte("$1")), &example)
	}
	if err != nil {
		t.Fatal(err)
	}
	return example
}

func wantCompleteSettings(t *testing.T, variables map[string]string) {
	t.Helper()
	onlySettings(t)
	for name, value := range variables {
		t.Setenv(name, value)
	}
	var log strings.Builder
	a := newApp(nil, io.Discard, &log)
	commands, err := a.chooseSuppliers(settings.Listener)
	if err == nil && a.process.Catalogue != "" {
		_, err = a.process.LoadCatalogue()
	}
	for _, c := range commands {
		err = errors.Join(err, c.load(settings.Database|settings.Supplier))
	}
	if err != nil || log.Len() > 0 {
		t.Errorf("%q: %v %s", variables, err, &log)
	}
}

func TestComposeFileUsesRealFlagsAndSettings(t *testing.T) {
	services := readExample[struct {
		Services map[string]struct {
			Command     []string
			Environment map[string]string
		}
	}](t, "compose.yaml").Services
	variables := services["serve"].Environment
	for name := range strings.SplitSeq(variables["HOTELSYNC_SUPPLIERS"], ",") {
		own := settings.Prefix + strings.ToUpper(name)
		wantText(t, strings.Join(services[name].Command, " "), "simulate --listen=:9090", "--api-key="+variables[own+"_API_KEY"])
		wantText(t, variables[own+"_UPSTREAM_URL"], "http://"+name+":9090")
		wantValidCommandLine(t, services[name].Command)
	}
	wantValidCommandLine(t, services["serve"].Command)
	wantCompleteSettings(t, services["serve"].Environment)
	wantCompleteSettings(t, services["hotelsync"].Environment)
}

func TestEnvFileUsesRealSettings(t *testing.T) {
	source, err := os.ReadFile("../../deploy/several-suppliers.env")
	if err != nil {
		t.Fatal(err)
	}
	variables := map[string]string{}
	for _, pair := range regexp.MustCompile(`(?m)^(\w+)=(.*)$`).FindAllStringSubmatch(string(source), -1) {
		variables[pair[1]] = pair[2]
	}
	// The user brings these two.
	variables["HOTELSYNC_ACME_SUPPLIER"], variables["HOTELSYNC_ADMIN_TOKEN"] = "reference", "a-token-of-sixteen-characters"
	wantCompleteSettings(t, variables)
}

func TestCronJobUsesRealFlagsAndSettings(t *testing.T) {
	type pod struct {
		Containers []struct {
			Args []string
			Env  []struct{ Name, Value string }
		}
	}
	container := readExample[struct {
		Spec struct {
			Job struct {
				Spec struct{ Template struct{ Spec pod } }
			} `yaml:"jobTemplate"`
		}
	}](t, "cronjob.yaml").Spec.Job.Spec.Template.Spec.Containers[0]
	wantValidCommandLine(t, container.Args)
	// These two come from the Secret.
	variables := map[string]string{"HOTELSYNC_DATABASE_URL": "postgres://127.0.0.1/hotels", "HOTELSYNC_API_KEY": "test-key"}
	for _, v := range container.Env {
		variables[v.Name] = v.Value
	}
	wantCompleteSettings(t, variables)
}
