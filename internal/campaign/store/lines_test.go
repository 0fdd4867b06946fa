package store

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A told is a line, as a test wrote it.
type told struct{ tree, who, reached string }

// writeLog gives "c" the trees, by id, and then the lines. The first line's seq follows the trees'.
func writeLog(t testing.TB, s *Store, trees map[string]Access, lines []told) {
	t.Helper()
	var batch []Statement
	add := func(statements ...Statement) {
		batch = append(append(batch, Advance(crypt, 1, 1)...), statements...)
	}
	for id, access := range trees {
		add(SaveTree(Tree{Campaign: "c", ID: id, Version: 1, Access: access}, 0))
	}
	for i, line := range lines {
		entry := NewEntry{Campaign: "c", Kind: "action", Tree: line.tree, Version: int64(i + 2)}
		entry.Deliveries = []Delivery{{Who: line.who, Tree: line.tree}}
		for tree := range strings.FieldsSeq(line.reached) {
			entry.Deliveries = append(entry.Deliveries, Delivery{Tree: tree})
		}
		add(AppendEntry(entry, 0)...)
	}
	if err := s.Commit("c", batch...); err != nil {
		t.Fatal(err)
	}
}

func seqsOf(p Page) (seqs []int64) {
	for _, e := range p.Entries {
		seqs = append(seqs, e.Seq)
	}
	return seqs
}

func TestAPageOfLinesIsWhatFilteringTheWholeLogGives(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		random := rand.New(rand.NewPCG(1, 2))
		trees := map[string]Access{
			"open": {Readers: "*"}, "own": {Owners: "ana"}, "lent": {Owners: "bo", Readers: "ana cy"},
			"hidden": {Owners: "bo"}, "removed": {Owners: "ana", Readers: "*", Removed: true},
			"seen": {Owners: "bo", Seen: true},
		}
		ids := []string{"", "open", "own", "lent", "hidden", "removed", "seen"}
		audiences := []string{"*", "*", "ana", "bo", "@gm"}
		others := []string{"", "hidden", "hidden removed", "seen", "hidden own", "lent open own seen"}
		var lines []told
		for range 100 {
			line := told{tree: ids[random.IntN(len(ids))], who: audiences[random.IntN(len(audiences))]}
			if line.tree != "" && random.IntN(2) == 0 {
				line.who, line.reached = Reported+line.who, others[random.IntN(len(others))]
			}
			run := 1
			if line.tree == "hidden" || line.tree == "removed" {
				run += random.IntN(25)
			}
			lines = append(lines, slices.Repeat([]told{line}, run)...)
		}
		writeLog(t, s, trees, lines)
		for range 150 {
			reader := []Reader{{ID: "ana"}, {ID: "ana"}, {ID: "gwen", GM: true}}[random.IntN(3)]
			w := Window{After: random.Int64N(200), Before: 100 + random.Int64N(600), Limit: 1 + random.IntN(8), Newest: random.IntN(2) == 0}
			if random.IntN(10) == 0 {
				w.Limit = 3 * maxListed
			}
			var wanted []int64
			for i, line := range lines {
				seq := int64(len(trees) + i + 1)
				who, reported := strings.CutPrefix(line.who, Reported)
				isTold := who == "*" || who == reader.ID || who == "@gm" && reader.GM
				has := func(tree string) bool { return tree != "hidden" && tree != "removed" && (reported || tree != "seen") }
				mayHave := reader.GM || has(line.tree) || slices.ContainsFunc(strings.Fields(line.reached), has)
				if isTold && mayHave && w.After < seq && seq < w.Before {
					wanted = append(wanted, seq)
				}
			}
			if w.Newest {
				slices.Reverse(wanted)
			}
			wanted = wanted[:min(len(wanted), w.Limit)]
			page, err := Lines(t.Context(), s, "c", reader, w)
			must(t, err)
			if found := seqsOf(page); !slices.Equal(found, wanted) {
				t.Fatalf("%+v in %+v gets %v, wanted %v", reader, w, found, wanted)
			}
		}
	})
}

// A veil hides a report only if that reached the tree openly, which the entry alone says.
func TestAReportThatReachedAVeiledTreeIsFoundUnderHiddenLines(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		trees := map[string]Access{"own": {Owners: "ana"}, "hidden": {Owners: "bo"}}
		writeLog(t, s, trees, append([]told{{"hidden", "+ana", "own"}}, slices.Repeat([]told{{"hidden", "*", ""}}, 20)...))
		const report = 3
		must(t, s.Commit("c", Veil("c", "own", report)))
		for _, limit := range []int{50, 2} {
			page, err := Lines(t.Context(), s, "c", Reader{ID: "ana"}, Window{Before: math.MaxInt64, Limit: limit, Newest: true})
			must(t, err)
			if found := seqsOf(page); !slices.Equal(found, []int64{report}) {
				t.Errorf("a page of %d has %v", limit, found)
			}
		}
	})
}

// A tally counts the rows that are read through it, and keeps the queries.
type tally struct {
	Querier
	rows    int
	queries []Statement
}

func (c *tally) Each(ctx context.Context, query Statement, targets []any, visit func() error) error {
	c.queries = append(c.queries, query)
	return c.Querier.Each(ctx, query, targets, func() error {
		c.rows++
		return visit()
	})
}

// writeBuriedLog buries ten lines that Ana may read under others that she once could.
func writeBuriedLog(t testing.TB, s *Store, hidden int) {
	kept := []told{{"open", "*", ""}, {"hidden", "+*", "open"}}
	lost := []told{{"hidden", "*", ""}, {"hidden", "+*", "removed"}}
	trees := map[string]Access{"open": {Readers: "*"}, "hidden": {Owners: "bo"}, "removed": {Seen: true, Removed: true}}
	writeLog(t, s, trees, slices.Concat(slices.Repeat(kept, 5), slices.Repeat(lost, hidden/2)))
}

func TestAPageOfLinesDoesNotPassOverThoseOfAHiddenTree(t *testing.T) {
	t.Parallel()
	s := open(t, Memory)
	must(t, s.Commit("", AddCampaign("c", "Crypt", "b", 0)))
	writeBuriedLog(t, s, 500)
	counted := &tally{Querier: s}
	page, err := Lines(t.Context(), counted, "c", Reader{ID: "ana"}, Window{Before: math.MaxInt64, Limit: 5, Newest: true})
	must(t, err)
	if len(page.Entries) != 5 || counted.rows > 50 {
		t.Errorf("%d rows were read for %d lines", counted.rows, len(page.Entries))
	}
	// What a query passes over by itself shows only in its plan.
	for _, query := range counted.queries {
		var id int
		var step string
		plan := stmt("EXPLAIN QUERY PLAN "+query.Text, query.Args...)
		must(t, s.Each(t.Context(), plan, []any{&id, &id, &id, &step}, func() error {
			byTree := strings.Contains(query.Text, "AND tree = ") && strings.Contains(step, "seq>")
			scansTable := regexp.MustCompile(`^SCAN (audiences|reached|r|entries|e|u)\b`).MatchString(step)
			if scansTable || byTree && !strings.Contains(step, "tree=?") ||
				strings.HasPrefix(step, "SEARCH u") && !strings.Contains(step, "entries_that_undo") {
				return fmt.Errorf("%s\nis planned as %s", query.Text, step)
			}
			return nil
		}))
	}
}

func BenchmarkLinesUnderThoseOfAHiddenTree(b *testing.B) {
	for _, hidden := range []int{1000, 50_000} {
		b.Run(fmt.Sprint(hidden), func(b *testing.B) {
			s, err := Open(b.Context(), Memory, func(string) {})
			if err != nil {
				b.Fatal(err)
			}
			defer s.Close()
			if err := s.Commit("", AddCampaign("c", "Crypt", "b", 0)); err != nil {
				b.Fatal(err)
			}
			writeBuriedLog(b, s, hidden)
			newest := Window{Before: math.MaxInt64, Limit: 60, Newest: true}
			for b.Loop() {
				if page, err := Lines(b.Context(), s, "c", Reader{ID: "ana"}, newest); len(page.Entries) != 10 {
					b.Fatal(len(page.Entries), err)
				}
			}
		})
	}
}
