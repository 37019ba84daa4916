package settings

import (
	"errors"
	"net"
	"strconv"

	"hotelsync/internal/web"
)

// Process holds the settings that there is one of, however many suppliers there are.
type Process struct {
	// Suppliers has the names in HOTELSYNC_SUPPLIERS, in lower case and best first. It is nil only if that is unset.
	Suppliers []string
	// Catalogue is its schema, or empty if there is none. LoadCatalogue checks it, so that a bad one stops no sync.
	Catalogue string

	LogLevel, LogFormat string
	Listen, AdminToken  string

	// Variables are the plain ones that count.
	Variables []Variable
	Warnings  []string
}

// LoadProcess reads the process's settings. Its error joins all the problems
// that it found; even then, the logging settings and the list of variables can be used.
func LoadProcess(needs Need) (Process, error) {
	var p parser
	v, listed := read(&p, "", ofProcess)
	process := Process{
		Suppliers: p.supplierNames(&v.Suppliers),
		LogLevel:  p.choice(&v.LogLevel, "info", "debug", "warn", "error"),
		LogFormat: p.choice(&v.LogFormat, "auto", "text", "json"),
		Listen:    v.Listen, AdminToken: v.AdminToken, Catalogue: v.Catalogue,
	}
	for _, variable := range listed {
		if process.Suppliers == nil || variable.definition.owner != ofSupplier {
			process.Variables = append(process.Variables, variable)
		}
	}
	process.Warnings = append(ignored(process.Suppliers), p.warnings...)
	if !isHostAndPort(v.Listen) {
		p.refuse(&v.Listen, "a host and port, such as 127.0.0.1:8080")
	} else if needs&Listener != 0 {
		p.check(p.names[&v.Listen], web.CheckListen(v.Listen, v.AdminToken))
	}
	return process, errors.Join(p.problems...)
}

func isHostAndPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil
}
