package run

import (
	"cmp"
	"fmt"
	"net/url"
)

func (e *Engine) fingerprint() string {
	if e.config.Profile == nil {
		return ""
	}
	return e.config.Profile.Name() + "@" + e.config.Profile.Fingerprint()
}

// MismatchError means that a process's settings differ from those of the run it would join.
type MismatchError struct{ message string }

func (e *MismatchError) Error() string { return e.message }

func (e *Engine) mismatch(r runRow) error {
	switch {
	case r.writes() && r.WriteMode != e.config.Mode:
		return &MismatchError{fmt.Sprintf("cannot join run %d: its write mode is %s and this process's is %s; set the same HOTELSYNC_WRITE_MODE everywhere",
			r.ID, r.WriteMode, e.config.Mode)}
	case r.Kind != Remove && r.Profile != e.fingerprint():
		return &MismatchError{fmt.Sprintf("cannot join run %d: its supplier profile is %s and this process's is %s; give every process the same HOTELSYNC_SUPPLIER",
			r.ID, r.Profile, e.fingerprint())}
	}
	return nil
}

// host may rightly differ between processes, as through a proxy, so a difference is only warned of.
func (e *Engine) host() string {
	if e.config.Profile == nil {
		return ""
	}
	address, err := url.Parse(cmp.Or(e.config.Supplier.BaseURL, e.config.Profile.BaseURL()))
	if err != nil {
		return ""
	}
	return address.Host
}
