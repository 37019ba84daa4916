// Package upgradetest tests that databases made by the released program open whole, and that their
// unfinished runs carry on. testdata/record.sh made them. They must not be edited to suit new code.
package upgradetest
