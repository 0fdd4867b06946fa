package transpile

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"fabled.example/fabledc/internal/rulebook"
)

// esbuild starts a goroutine for each file as soon as it sees the import, and the stacks of many thousands
// would take more memory than all else. So the entry imports batches, each held back until the one before is under way.
const (
	batchSize   = 128
	batchPrefix = "batch "
)

// A batch is a module that imports some of the files, and passes on their functions.
type batch struct {
	text    []byte
	waiting sync.WaitGroup // for esbuild to ask for each of its files
}

// entry imports every file, and ends with the object of all functions. It
// throws that object, since a module cannot return it; see [run.code].
func (r *run) entry() string {
	r.batches = make([]batch, (len(r.files)+batchSize-1)/batchSize)
	clauses, names := make([][]byte, len(r.files)), make([][]byte, len(r.batches))
	var object []byte
	count := 0
	for _, f := range r.files {
		for _, export := range f.Functions() {
			if !r.broken[f] && !r.broken[export.Owner] {
				n := r.numbers[export.Owner]
				clauses[n] = fmt.Appendf(clauses[n], "%s as f%d,", quote(export.Name), count)
				names[n/batchSize] = fmt.Appendf(names[n/batchSize], "f%d,", count)
				object = fmt.Appendf(object, "%s: f%d,\n", quote(rulebook.FunctionKey(f.Source.Bundled(), export.Name)), count)
				count++
			}
		}
	}
	var entry strings.Builder
	for n, clause := range clauses {
		if n < batchSize { // these wait for none
			fmt.Fprintf(&entry, "import {%s} from \"%d\"\n", clause, n)
		} else {
			b := &r.batches[n/batchSize]
			b.text = fmt.Appendf(b.text, "export {%s} from \"%d\"\n", clause, n)
		}
		r.batches[n/batchSize].waiting.Add(1)
	}
	for i := 1; i < len(r.batches); i++ {
		fmt.Fprintf(&entry, "import {%s} from \"%s%d\"\n", names[i], batchPrefix, i)
	}
	fmt.Fprintf(&entry, "throw {\n%s}", object)
	return entry.String()
}

// loadBatch gives the text of the batch of that name, once it is that one's turn.
func (r *run) loadBatch(name string) string {
	i, _ := strconv.Atoi(strings.TrimPrefix(name, batchPrefix))
	r.batches[i-1].waiting.Wait()
	return string(r.batches[i].text)
}
