package share

const (
	// processConnections is what up to five suppliers take together. Each further one adds fewestConnections.
	processConnections, fewestConnections = 37, 7

	// Migrating needs two control connections at once. Nothing else waits for a connection while it holds one.
	fewestControl, mostControl = 2, 4
	mostWriters, mostSpares    = 6, 5
)

// Connections is how one supplier uses its share. Its worker has one more, for the heartbeat.
type Connections struct {
	// Control is the size of the engine's pool, which the dashboard uses too.
	Control int
	// Writers is the most that a worker chooses by itself. Spares serve River, the dispatcher and the tasks beside them.
	Writers, Spares int
	// Checks is how many new connections at once may ask about silent ones.
	Checks int
}

// ConnectionsOf returns the share of one among so many suppliers.
func ConnectionsOf(suppliers int) Connections {
	const heartbeat = 1
	all := max(processConnections/max(suppliers, 1), fewestConnections)
	control := min(max(all/3, fewestControl), mostControl)
	work := all - control - heartbeat - 1 // one is left for checks
	writers := min((work+1)/2, mostWriters)
	spares := min(work-writers, mostSpares)
	return Connections{Control: control, Writers: writers, Spares: spares, Checks: all - control - heartbeat - writers - spares}
}
