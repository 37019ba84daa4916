// Package share divides a process's memory and connections among its suppliers. The shares are
// fixed, so a supplier that is stuck with its buffers full and its connections taken costs the others nothing.
package share

// Of returns one supplier's part of a bound, rounded up. No suppliers count as one.
func Of(whole, suppliers int) int {
	suppliers = max(suppliers, 1)
	return (whole + suppliers - 1) / suppliers
}
