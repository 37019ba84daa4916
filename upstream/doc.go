// Package upstream lists and fetches a supplier's hotels, and gives them as
// hotel records.
//
// A Profile, read from YAML, says how to authenticate, list, call and map. A
// Client follows one profile. It retries, keeps within the quota, waits out
// outages, and blames a hotel only when the supplier works for others.
//
// Every request takes one path. Client.do retries it, an exchange sends each
// attempt and reads its reply, and the route says what the reply means. The
// package outage decides who is to blame for a failure.
package upstream
