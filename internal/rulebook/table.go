package rulebook

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// A Table is read-only data that rules look up by key.
type Table struct {
	ID      string                  `json:"id"`
	Key     string                  `json:"key"`            // the column that names a row; with none, its number does
	Roll    string                  `json:"roll,omitempty"` // the dice of table.roll
	Columns ordered.Map[ColumnType] `json:"columns"`
	Rows    Rows                    `json:"rows"`

	index   sync.Once
	keys    map[any]int // the first row with each key
	ranges  []keyRange  // in order
	buckets []int       // for each equal part of the ranges' extent, the first range that reaches it

	spell   sync.Once
	speller *diag.Speller // made at the first miss

	check    sync.Once
	problems []Problem
}

// MaxCells is the most cells that one table may have.
const MaxCells = 5_000_000

type keyRange struct {
	low, high float64
	row       int
}

// Len is the number of rows.
func (t *Table) Len() int { return len(t.Rows) }

// Row returns a row as rules see it.
func (t *Table) Row(i int) ledger.Object {
	row := make(ledger.Object, len(t.Columns))
	for c, column := range t.Columns {
		row[c] = ledger.Member{Key: column.Key, Value: t.Rows[i][c]}
	}
	return row
}

// ColumnNames lists the columns in order.
func (t *Table) ColumnNames() []string { return t.Columns.Keys() }

// Cell returns one cell, by the places of its row and its column.
func (t *Table) Cell(row, column int) any { return t.Rows[row][column] }

// Column returns every cell of a column, or nil if there is no such column.
func (t *Table) Column(name string) []any {
	c := t.Columns.Index(name)
	if c < 0 {
		return nil
	}
	return mapped(t.Rows, func(row []any) any { return row[c] })
}

// Find returns the row that has a key, or whose range holds that number, or -1.
func (t *Table) Find(key any) int {
	if t.Key == "" {
		if n, ok := key.(float64); ok && n >= 1 && n <= float64(t.Len()) && n == math.Trunc(n) {
			return int(n) - 1
		}
		return -1
	}
	t.index.Do(t.buildIndex)
	if n, ok := key.(float64); ok && len(t.ranges) > 0 {
		return t.holding(n)
	}
	if !isKey(key) {
		return -1
	}
	if row, ok := t.keys[key]; ok {
		return row
	}
	if text, ok := key.(string); ok {
		if row, ok := t.keys[PlainKey(text)]; ok {
			return row
		}
	}
	return -1
}

// PlainKey spells alike the keys that look alike: with composed accents, and no no-break spaces.
func PlainKey(text string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\u202f", " "))
}

func (t *Table) holding(n float64) int {
	if !(n >= t.ranges[0].low && n <= t.ranges[len(t.ranges)-1].high) {
		return -1
	}
	b := t.bucket(n)
	near := t.ranges[t.buckets[b]:min(t.buckets[b+1]+1, len(t.ranges))]
	i := sort.Search(len(near), func(i int) bool { return near[i].high >= n })
	if i < len(near) && near[i].low <= n {
		return near[i].row
	}
	return -1
}

func (t *Table) bucket(n float64) int {
	low, high := t.ranges[0].low, t.ranges[len(t.ranges)-1].high
	return min(int((n-low)*float64(len(t.ranges))/(high-low+1)), len(t.ranges)-1)
}

func isKey(value any) bool {
	switch value.(type) {
	case string, float64, bool:
		return true
	}
	return false
}

// NearestKey returns the key that a missing one most likely misspells, or "".
func (t *Table) NearestKey(key any) string {
	written, ok := key.(string)
	if !ok {
		return ""
	}
	t.spell.Do(func() { t.speller = diag.NewSpeller(texts(t.Column(t.Key))) })
	return t.speller.Nearest(written)
}

func (t *Table) buildIndex() {
	isRange := t.KeyType().Base() == "range"
	t.keys = make(map[any]int, len(t.Rows))
	for row, key := range slices.Backward(t.Column(t.Key)) {
		if isKey(key) {
			t.keys[key] = row
		}
		if text, ok := key.(string); ok && isRange {
			if low, high, ok := ParseRange(text); ok {
				t.ranges = append(t.ranges, keyRange{float64(low), float64(high), row})
			}
		}
	}
	slices.SortFunc(t.ranges, func(a, b keyRange) int { return cmp.Or(cmp.Compare(a.low, b.low), a.row-b.row) })
	for i, r := range t.ranges {
		for last := t.bucket(r.high); len(t.buckets) <= last; {
			t.buckets = append(t.buckets, i)
		}
	}
	for len(t.buckets) <= len(t.ranges) {
		t.buckets = append(t.buckets, len(t.ranges))
	}
}

// ParseRange reads "3" or "1-3", with any dash, spaces, leading zeros and negative ends.
func ParseRange(text string) (low, high int, ok bool) {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) {
			return '-'
		}
		return r
	}, text))
	first, last := text, text
	if dash := strings.IndexByte(text[min(1, len(text)):], '-'); dash >= 0 {
		first, last = text[:dash+1], text[dash+2:]
	}
	low, lowErr := strconv.Atoi(strings.TrimSpace(first))
	high, highErr := strconv.Atoi(strings.TrimSpace(last))
	return low, high, lowErr == nil && highErr == nil && low <= high && low >= math.MinInt32 && high <= math.MaxInt32
}

// FormatRange writes a range as a table keeps it.
func FormatRange(low, high int) string {
	text := strconv.AppendInt(make([]byte, 0, 32), int64(low), 10)
	if low != high {
		text = strconv.AppendInt(append(text, '-'), int64(high), 10)
	}
	return string(text)
}
