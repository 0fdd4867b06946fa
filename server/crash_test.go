//go:build unix

package server_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"fabled.example/fabledc/internal/testkit/pgtest"
)

// TestChildServer is the process that the tests below kill. It serves until its standard input closes.
func TestChildServer(t *testing.T) {
	store := os.Getenv("FABLED_CHILD_STORE")
	if store == "" {
		t.Skip("it runs only as a child process")
	}
	fmt.Println(startHost(t, store, nil, noLimits).url)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// startChild serves a store from another process, whose files may grow to a size that ulimit -f takes.
func startChild(t *testing.T, store, fileSize string) (url string, kill func()) {
	child := exec.Command("sh", "-c", `ulimit -f "$1" && exec "$0" -test.run '^TestChildServer$'`, os.Args[0], fileSize)
	child.Env = append(os.Environ(), "FABLED_CHILD_STORE="+store)
	_, err := child.StdinPipe()
	must(t, err)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	kill = func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	}
	t.Cleanup(kill)
	url, err = bufio.NewReader(out).ReadString('\n')
	if !strings.HasPrefix(url, "http://") {
		t.Fatalf("the child said %q, and %v", url, err)
	}
	return strings.TrimSpace(url), kill
}

func TestKillingTheServerLosesNoAnsweredAction(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		const clients = 8
		tb := startHost(t, store, crypt(t), noLimits).newTable()
		var heroes [clients]string
		for i := range heroes {
			heroes[i] = tb.ana.create(`{"preset":"ash"}`)
		}
		tb.stop()
		var answered [clients]int
		earn := func(url string, i int) answer {
			return tb.ana.at(url).keyed(fmt.Sprint(i, " ", answered[i])).act(heroes[i], "earn", `"amount":1`)
		}
		for range 2 {
			url, kill := startChild(t, store, "unlimited")
			var total atomic.Int64
			same(t, together(clients, func(i int) answer {
				for {
					if a := earn(url, i); a.status != 200 {
						return a
					}
					if answered[i]++; total.Add(1) == 60 {
						kill()
					}
				}
			}), map[int]int{0: clients})
		}
		tb = tb.on(startHost(t, store, nil, noLimits))
		for i, hero := range heroes {
			// The action that was under way happened or did not, and its repeat makes that once.
			earn(tb.url, i).ok()
			tb.ana.get(hero).has("fields.gold", answered[i]+1)
		}
		tb.verify()
	})
}

func TestAFullDiskGivesErrorsAndLosesNothing(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "fabled.db")
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	tb.stop()
	url, kill := startChild(t, store, "600")
	ana, gold := tb.ana.at(url), 0
	for ; gold < 1000 && ana.act(tb.hero, "earn", `"amount":1`).status == 200; gold++ {
	}
	ana.act(tb.hero, "earn", `"amount":1`).fails(500, "server-failure")
	ana.get(tb.hero).has("fields.gold", gold)
	kill()
	tb = tb.on(startHost(t, store, nil, noLimits))
	same(t, len(tb.ana.log()), gold)
	tb.ana.act(tb.hero, "earn", `"amount":1`).has("element.fields.gold", gold+1)
	tb.verify()
}
