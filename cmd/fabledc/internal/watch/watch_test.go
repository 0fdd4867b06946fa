package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/worker"
)

const timeout = 20 * time.Second

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(timeout):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

type watched struct {
	*testing.T
	dir     string
	batches <-chan Batch
	marks   int
}

func watchNew(t *testing.T) *watched {
	w := &watched{T: t, dir: filepath.Join(t.TempDir(), "game")}
	w.write("rules/act.ts")
	w.write("node_modules/a/a.ts")
	var err error
	w.batches, err = Changes(t.Context(), w.dir, func(name string) bool { return name == "own.json" })
	check(t, err)
	return w
}

func (w *watched) abs(name string) string { return filepath.Join(w.dir, name) }

func (w *watched) write(names ...string) {
	for _, name := range names {
		check(w.T, os.MkdirAll(filepath.Dir(w.abs(name)), 0o777), os.WriteFile(w.abs(name), []byte("text"), 0o666))
	}
}

// saw wants exactly these paths reported before a marker that it then writes.
func (w *watched) saw(want ...string) {
	w.Helper()
	w.marks++
	mark := fmt.Sprint("mark", w.marks, ".ts")
	w.write(mark)
	var got []string
	for !slices.Contains(got, mark) {
		batch := receive(w.T, w.batches)
		check(w.T, batch.Err)
		got = append(got, batch.Paths...)
	}
	got = slices.DeleteFunc(got, func(name string) bool { return strings.HasPrefix(name, "mark") })
	if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
		w.Errorf("saw %q, want %q", got, want)
	}
}

func TestAtomicSavesAreSeenEveryTime(t *testing.T) {
	w := watchNew(t)
	for _, draft := range []string{"rules/act.ts.tmp", "rules/sedA1b2", "rules/.act.ts.123", "rules/act.ts___jb_tmp___"} {
		w.write(draft)
		check(t, os.Rename(w.abs(draft), w.abs("rules/act.ts")))
		w.saw("rules/act.ts")
	}
	check(t, os.Rename(w.abs("rules/act.ts"), w.abs("rules/act.ts~")))
	w.write("rules/act.ts")
	w.saw("rules/act.ts")
}

func TestFoldersComeAndGo(t *testing.T) {
	w := watchNew(t)
	w.write("rules/a/b/new.ts")
	w.saw("rules/a", "rules/a/b", "rules/a/b/new.ts")
	check(t, os.Rename(w.abs("rules/a"), w.abs("rules/c")))
	w.saw("rules/a", "rules/c", "rules/c/b", "rules/c/b/new.ts")
	w.write("rules/c/b/new.ts")
	w.saw("rules/c/b/new.ts")
	check(t, os.RemoveAll(w.abs("rules/c")))
	w.saw("rules/c", "rules/c/b", "rules/c/b/new.ts")
	w.write("rules/c/again.ts")
	w.saw("rules/c", "rules/c/again.ts")
	w.write("rules/c/again.ts")
	w.saw("rules/c/again.ts")

	check(t, os.Rename(w.dir, w.dir+"-moved"))
	for receive(t, w.batches).Err == nil {
	}
}

func TestOnlySourcesCount(t *testing.T) {
	w := watchNew(t)
	w.write("rules/.act.ts.swp", "rules/4913", "rules/#act.ts#", "dist/a.json", ".fabled/a.d.ts", ".git/a.json", "node_modules/a/a.ts",
		"own.json", "log.txt", "README.md", "out/a.fabled", "fabled.db-wal", "lib/shared.ts", "skins/crest.PNG", "golden/a.txt")
	w.saw("golden", "golden/a.txt", "lib/shared.ts", "skins", "skins/crest.PNG")
}

func TestChangesGatherWhileNobodyReceives(t *testing.T) {
	w := watchNew(t)
	var want []string
	for i := range 300 {
		want = append(want, fmt.Sprintf("rules/%03d.ts", i))
	}
	w.write(want...)
	w.saw(want...)
}

// TestMain lets the test binary be a loop's child, whose builds do what the changed path says.
func TestMain(m *testing.M) {
	if os.Getenv("WATCH_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	builds := 0
	worker.Serve(os.Stdin, os.Stdout, func(paths []string, say func(string)) error {
		builds++
		say(fmt.Sprint("build ", builds, paths))
		if slices.Contains(paths, "crash") {
			os.Exit(3)
		}
		for slices.Contains(paths, "hang") {
			time.Sleep(time.Hour)
		}
		return nil
	})
}

func TestLoopOutlivesCrashedAndHungBuilds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	changes, said, done := make(chan Batch), make(chan string, 10), make(chan error)
	var children []*exec.Cmd
	go func() {
		done <- Loop[string]{
			Child: func() *exec.Cmd {
				child := exec.Command(os.Args[0])
				child.Env, children = append(os.Environ(), "WATCH_TEST_CHILD=1"), append(children, child)
				return child
			},
			Started: func([]string) {},
			Hear:    func(text string) { said <- text },
			Ended:   func(err error) { said <- fmt.Sprint(err) },
		}.Run(ctx, changes)
	}()
	for _, step := range [][]string{
		{"", "build 1 []", "<nil>"},
		{"a", "build 2 [a]", "<nil>"},
		{"crash", "build 3 [crash]", "exit status 3"},
		{"hang", "build 1 [hang]"},
		{"b", "build 1 [b]", "<nil>"},
		{"hang", "build 2 [hang]"},
	} {
		if step[0] != "" {
			changes <- Batch{Paths: step[:1]}
		}
		for _, want := range step[1:] {
			if got := receive(t, said); got != want {
				t.Fatalf("after %q: got %q, want %q", step[0], got, want)
			}
		}
	}
	cancel()
	check(t, receive(t, done))
	for _, child := range children {
		if child.ProcessState == nil {
			t.Error("a child is left running")
		}
	}
}
