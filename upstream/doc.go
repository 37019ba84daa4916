// Package upstream lists and fetches a supplier's hotels, and gives them as
// hotel records.
//
// A Profile, read from YAML, says how to authenticate, list, call and map. A
// Client follows one profile. It retries, keeps within the quota, waits out
// outages, and blames a hotel only when the supplier works for others.
package upstream
