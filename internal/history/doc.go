// Package history records what every write did, and works out how to take that back.
//
// It records facts: this row was added, this one was deleted with these values of the user's, and this
// one had these columns changed. Each is noted with the model that it was written with. Nothing is inferred
// from a missing entry: the log says which hotels need one, and an undo that lacks one is refused.
package history
