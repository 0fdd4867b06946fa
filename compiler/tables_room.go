package compiler

import (
	"sync/atomic"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// Limits on all tables together. Many may name one file, so the size of a project does not bound theirs.
const (
	maxAllCells    = 10_000_000
	maxAllCSVBytes = 256 << 20
)

// A tableRoom counts what the tables have taken so far. It is safe for concurrent use.
type tableRoom struct{ cells, bytes atomic.Int64 }

// take counts more, and reports whether all still fits.
func (r *tableRoom) take(cells, bytes int) bool {
	r.cells.Add(int64(cells))
	r.bytes.Add(int64(bytes))
	return !r.full()
}

func (r *tableRoom) full() bool {
	return r.cells.Load() > maxAllCells || r.bytes.Load() > maxAllCSVBytes
}

// refusal blames no one table, as which of them came last depends on how the cores shared them out.
func (*tableRoom) refusal() (diags diag.List) {
	diags.Errorf(source.CodeTooLarge, diag.Place{Path: "tables"},
		"Together, the tables are past the limit of %d cells, or of %d MiB of CSV and unpacked workbooks.",
		maxAllCells, maxAllCSVBytes>>20).
		Advise("Take out the rows and columns that no rule reads, and let one table serve where several name the same file.")
	return diags
}
