package trial

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fabled.example/fabledc/internal/heap"
)

// The two ends of a test of memory stay this far from the limit, since the test itself allocates.
const margin = 4 << 20

var errEnd = errors.New("the work ran to its end")

// fill brings the heap to a size until release is called. The bytes are never touched, so they take no real memory.
func fill(size uint64) (release func()) {
	runtime.GC()
	ballast := make([]byte, size-heap.Used())
	return func() { runtime.KeepAlive(ballast) }
}

// wants gives a load and a compile work that takes a while. Both must name the limit, or end well if that is empty.
func wants(t *testing.T, while time.Duration, limit string) {
	runtime.GC() // garbage counts against the limit
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	synctest.Test(t, func(t *testing.T) {
		file, source := io.Pipe()
		time.AfterFunc(while, func() { source.CloseWithError(errEnd) })
		verdicts := map[string]error{"loading": Load(file)}
		verdicts["compiling"] = Within(func() error {
			time.Sleep(while)
			return errEnd
		})
		for work, err := range verdicts {
			if errors.Is(err, errEnd) != (limit == "") || !strings.Contains(fmt.Sprint(err), limit) {
				t.Errorf("%s for %v: %v; wanted %q", work, while, err, limit)
			}
		}
		time.Sleep(while) // work that was given up goes on
	})
}

func TestWorkMayTakeTwentySeconds(t *testing.T) {
	wants(t, 20*time.Second-1, "")
	wants(t, 20*time.Second+1, "limit of 20 seconds")
}

func TestWorkMayTakeTwoGiB(t *testing.T) {
	defer fill(2<<30 - margin)()
	wants(t, 20*time.Millisecond, "")
	defer fill(2<<30 + margin)()
	wants(t, 20*time.Millisecond, "limit of 2 GiB of memory")
}
