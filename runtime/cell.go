package runtime

import (
	"slices"

	"fabled.example/fabledc/ledger"
)

// A cell holds one field, list of refs or invariant of one node.
//
// Between actions every cell is fresh, and its value, cost, height and reads
// follow from the stored state alone. So an action spends the same steps on a
// tree that was just restored as on one that has been played for hours.
//
// Cells are most of a sheet's memory, so their numbers are no wider than they need be.
type cell struct {
	node   *node
	stored any
	value  any // the stored one, unless it is derived
	index  int32
	bytes  int32 // the size of the stored value

	round  int   // counts its invalidations; an edge from an earlier round is void
	cost   int32 // the steps of its own rules
	height int16 // the longest chain of derived fields that ends in it
	state  cellState

	storedReaders *signal // made on first use, as few rules read stored values
	valueReaders  signal

	before  any // its value when the action began, if staleIn is that action
	staleIn int
	change  int // where its Change is, if setIn is this action
	setIn   int
}

type cellState uint8

const (
	fresh cellState = iota
	stale
	deriving
)

func (c *cell) isInvariant() bool { return int(c.index) >= len(c.node.kind.names) }

func (c *cell) isRefs() bool { return int(c.index) >= len(c.node.kind.Fields) && !c.isInvariant() }

// rules are what derives it; nil for a plain field.
func (c *cell) rules() []function { return c.node.kind.rules[c.index] }

func (c *cell) name() string { return c.node.kind.names[c.index] }

// ownSecrecy leaves out that of the node.
func (c *cell) ownSecrecy() ledger.Secrecy { return c.node.kind.secrecies[c.index] }

// A signal lists the cells that read something.
type signal []edge

type edge struct {
	reader *cell
	round  int
}

func (e edge) void() bool { return e.round != e.reader.round }

// add notes a reader. Void edges are swept only when the list is full, which keeps it constant time on average.
func (s *signal) add(reader *cell) {
	e, n := edge{reader, reader.round}, len(*s)
	if n > 0 && (*s)[n-1] == e {
		return
	}
	if n == cap(*s) {
		*s = slices.DeleteFunc(*s, edge.void)
		*s = slices.Grow(*s, len(*s))
	}
	*s = append(*s, e)
}
