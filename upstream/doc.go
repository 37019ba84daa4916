// Package upstream lists and fetches a supplier's hotels, and gives them as
// hotel records.
//
// A Profile, read from YAML, says how to authenticate, list, call and map. A
// Client follows one profile. It retries, keeps within the quota, waits out
// outages, and blames a hotel only when the supplier works for others.
//
// Every request takes one path. Client.do retries it, the package transport sends
// each attempt and reads its reply, and the package profile says what the reply means.
// The package outage decides who is to blame for a failure, and paging follows pages.
//
// By id, Fetch gathers a hotel's replies in a draft and maps them. In bulk, a file or
// page is split into entries, an entryMapper maps each batch of them, and Read emits it.
package upstream
