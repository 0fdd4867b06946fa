package fuzz_test

import (
	"context"
	"fmt"
	"os"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/fuzz"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compile(t testing.TB, dir string) *runtime.Rulebook {
	t.Helper()
	result := must(compiler.Compile(dir))
	for _, d := range result.Diagnostics {
		t.Fatal(d.At, d.Message)
	}
	return result.Rulebook
}

func load(t *testing.T, name string) (*txtar.Archive, *runtime.Rulebook) {
	t.Helper()
	archive, dir := must(txtar.ParseFile("testdata/"+name+".txtar")), t.TempDir()
	if err := os.CopyFS(dir, must(txtar.FS(archive))); err != nil {
		t.Fatal(err)
	}
	return archive, compile(t, dir)
}

func TestPlantedBugsAreFoundAndShrunk(t *testing.T) {
	findPlantedBugs(t, "planted", []string{"hero.wish"})
}

func TestBugsThatNeedACastAShuffleOrASecretAreFoundAndShrunk(t *testing.T) {
	findPlantedBugs(t, "casts", nil)
}

func TestBugsBehindOptionFunctionsAreFoundAndShrunk(t *testing.T) {
	findPlantedBugs(t, "choices", []string{"hero.wish"})
}

func findPlantedBugs(t *testing.T, name string, unplayed []string) {
	archive, book := load(t, name)
	want, got := map[string]string{}, map[string]string{}
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, steps, ok := strings.Cut(line, "// bug: "); ok {
				want[fmt.Sprintf("%s:%d", file.Name, i+1)] = steps
			}
		}
	}
	result := must(fuzz.Run(t.Context(), book, fuzz.Options{Runs: 1500}))
	for _, f := range result.Findings {
		at := f.Fault.Stack[0]
		size := fmt.Sprint(len(f.Scenario.Steps), " steps")
		if len(f.Scenario.Cast) > 0 {
			size += fmt.Sprint(", cast of ", len(f.Scenario.Cast))
		}
		got[fmt.Sprintf("%s:%d", at.Path, at.Line)] = size

		if diags := scenario.Check(book.Model(), []*scenario.Scenario{f.Scenario}); len(diags) > 0 {
			t.Errorf("the scenario for %s is not legal: %s", at, diags[0].Message)
		}
		played := f.Scenario.Replay(book, scenario.ReplayOptions{})
		if len(played.Diagnostics) != 1 || played.Diagnostics[0].At != at || played.Steps != len(f.Scenario.Steps) {
			t.Errorf("the scenario for %s does not end in that fault", at)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || len(result.Findings) != len(want) {
		t.Errorf("%d findings: %s", len(result.Findings), diff)
	}
	if diff := cmp.Diff(unplayed, result.Unplayed); diff != "" {
		t.Error(diff)
	}
}

func TestResultDependsOnTheSeedAndNotOnTheCores(t *testing.T) {
	_, book := load(t, "planted")
	run := func(seed uint64, cores int) string {
		defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(cores))
		result := must(fuzz.Run(t.Context(), book, fuzz.Options{Seed: seed, Runs: 12}))
		text := fmt.Sprintln(result.Actions, result.Refusals)
		for _, f := range result.Findings {
			text += string(must(f.Scenario.Encode()))
		}
		return text
	}
	alone := run(1, 1)
	if diff := cmp.Diff(alone, run(1, 4)); diff != "" {
		t.Error(diff)
	}
	if alone == run(2, 1) {
		t.Error("another seed played the same games")
	}
}

func TestEveryInputIsLegal(t *testing.T) {
	_, book := load(t, "limits")
	// Its rules never refuse, so a refusal would be the runtime turning an input away.
	result := must(fuzz.Run(t.Context(), book, fuzz.Options{Runs: 300}))
	if result.Actions < 10_000 || result.Refusals > 0 || len(result.Findings) > 0 || len(result.Unplayed) > 0 {
		t.Errorf("%+v", result)
	}
}

func TestRunStopsWhenItsContextIsDone(t *testing.T) {
	_, book := load(t, "limits")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := must(fuzz.Run(ctx, book, fuzz.Options{Progress: func(done, _ int) {
		if done > 10 {
			cancel()
		}
	}}))
	if stopped.Runs > 100 || !stopped.Interrupted {
		t.Fatalf("it played %d games", stopped.Runs)
	}
	stopped.Interrupted = false
	if diff := cmp.Diff(stopped, must(fuzz.Run(t.Context(), book, fuzz.Options{Runs: stopped.Runs}))); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkKeeper(b *testing.B) {
	book, actions := compile(b, "../../examples/keeper"), 0
	for b.Loop() {
		actions += must(fuzz.Run(b.Context(), book, fuzz.Options{Runs: 1000})).Actions
	}
	b.ReportMetric(float64(actions)/b.Elapsed().Seconds(), "actions/s")
}
