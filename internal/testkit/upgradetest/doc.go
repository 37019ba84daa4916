// Package upgradetest tests that databases made by the released program open whole, and that their
// unfinished runs start afresh. testdata/record.sh made them. They must not be edited to suit new code.
package upgradetest
