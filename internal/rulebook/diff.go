package rulebook

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/ordered"
)

// A Difference is one way in which a rulebook differs from an earlier one.
type Difference struct {
	Subject string // a Framework's id, "table ID" or "rulebook"
	Message string
	// Fix is set if stored elements would lose data or become invalid, and says what to do.
	Fix string

	// Unproven is set if only the stored elements can show whether they follow, and says what might stop one.
	Unproven string

	Supplement       string // the one whose stored data would be lost, so that dropping it is the Fix
	MoreSecret       bool   // something that the Subject stores has become more secret
	RemovedFramework bool   // the Subject is gone
	Shrunk           *Table // the earlier table, if it loses keys that stored values may hold
}

// Breaks reports whether the difference stops an upgrade.
func (d Difference) Breaks() bool { return d.Fix != "" }

// Diff lists what changed between two rulebooks. It judges by declared types, so it cannot tell what a
// migration's source will return, or whether an invariant will hold: only restoring each element shows that.
func Diff(before, after *Rulebook) []Difference {
	d := &differ{subject: "rulebook", dropped: FindDiscards(before, after, func(string) bool { return true })}
	if before.ID != after.ID {
		d.breaks("Start a new campaign for it.", "this is another rulebook: %s, not %s", after.ID, before.ID)
	}
	if isLower(after.Version, before.Version) {
		d.note("version %s goes down to %s, so `fabledc upgrade` needs --downgrade", before.Version, after.Version)
	} else if before.Version != after.Version {
		d.note("version %s becomes %s", before.Version, after.Version)
	}
	d.parts(before, after)
	renumbered := before.Manifest
	renumbered.ID, renumbered.Version = after.ID, after.Version
	d.compare("the manifest", renumbered, after.Manifest)
	if !sameJSON(before.Code.Script, after.Code.Script) {
		d.note("the rules' code is changed").Unproven = mayFailRules
	}
	d.compare("the skin", []any{before.Skin, before.Assets}, []any{after.Skin, after.Assets})
	d.compare("the set of score games", before.Scores, after.Scores)
	compareAll(d, "locale", inOrder(before.Locales), inOrder(after.Locales))
	for _, old := range before.Frameworks {
		d.subject = old.ID
		if f := after.Framework(old.ID); f != nil {
			d.framework(old, f)
		} else if supplement := d.dropped.frameworks[old.ID]; supplement != "" {
			d.discards(supplement, "this Framework is removed, and its elements would be lost").RemovedFramework = true
		} else {
			d.breaks("Keep it for as long as a campaign has elements of it.", "this Framework is removed").RemovedFramework = true
		}
	}
	for _, f := range after.Frameworks {
		d.subject = f.ID
		if before.Framework(f.ID) == nil {
			d.note("this Framework is new")
		}
	}
	for _, old := range before.Tables {
		d.subject = "table " + old.ID
		d.table(old, after)
	}
	for _, t := range after.Tables {
		d.subject = "table " + t.ID
		if before.Table(t.ID) == nil {
			d.note("this table is new")
		}
	}
	return d.found
}

// What a Difference may leave Unproven.
const (
	mayFailRules = "fail a derived field or an invariant"
	mayHoldKey   = "hold a removed key"
	mayMisfit    = "come out of a migration's source with the wrong type"
)

type differ struct {
	subject string
	dropped Discards
	found   []Difference
}

func (d *differ) note(format string, args ...any) *Difference { return d.breaks("", format, args...) }

func (d *differ) breaks(fix, format string, args ...any) *Difference {
	d.found = append(d.found, Difference{Subject: d.subject, Message: fmt.Sprintf(format, args...), Fix: fix})
	return &d.found[len(d.found)-1]
}

func (d *differ) compare(what string, before, after any) {
	if !sameJSON(before, after) {
		d.note("%s is changed", what)
	}
}

func sameJSON(a, b any) bool {
	first, firstErr := json.Marshal(a, json.Deterministic(true))
	second, secondErr := json.Marshal(b, json.Deterministic(true))
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// compareAll notes which of some named things are removed, changed or new.
func compareAll[T any](d *differ, kind string, before, after ordered.Map[T]) {
	was, is := maps.Collect(before.All()), maps.Collect(after.All())
	for name, old := range before.All() {
		if now, kept := is[name]; kept {
			d.compare("the "+kind+" "+name, old, now)
		} else {
			d.note("the %s %s is removed", kind, name)
		}
	}
	for name := range after.All() {
		if _, known := was[name]; !known {
			d.note("the %s %s is new", kind, name)
		}
	}
}

func compareByID[T any](d *differ, kind string, before, after []T, id func(T) string) {
	compareAll(d, kind, inOrder(index(before, id)), inOrder(index(after, id)))
}

func inOrder[T any](byName map[string]T) (all ordered.Map[T]) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		all = append(all, ordered.Pair[T]{Key: name, Value: byName[name]})
	}
	return all
}

func (d *differ) framework(old, f *Framework) {
	d.storage(old, f)
	d.secrets(old, f)
	d.compare("what onlookers see", []any{old.Seen, old.Public}, []any{f.Seen, f.Public})
	d.compare("who may create it", old.Create, f.Create)
	d.compare("its name, type or description",
		[]string{old.Name, old.ElementType, old.Description}, []string{f.Name, f.ElementType, f.Description})
	d.compare("the combat block", old.Combat, f.Combat)
	d.compare("the list of sections", old.Sections, f.Sections)
	compareAll(d, "input", old.Inputs, f.Inputs)
	compareByID(d, "action", old.Actions, f.Actions, func(a *Action) string { return a.ID })
	rules := len(d.found)
	compareByID(d, "ledger function", old.LedgerFunctions, f.LedgerFunctions, func(l *LedgerFunction) string { return l.ID })
	compareByID(d, "invariant", old.Invariants, f.Invariants, func(i *Invariant) string { return i.ID })
	for i := range d.found[rules:] {
		d.found[rules+i].Unproven = mayFailRules
	}
	compareByID(d, "frame", old.Frames, f.Frames, func(f *Frame) string { return f.ID })
	compareByID(d, "tab of the trait", old.Tabs, f.Tabs, func(f *Frame) string { return f.ID })
	compareByID(d, "preset", old.Content, f.Content, func(p *Preset) string { return p.ID })
}

func (d *differ) table(old *Table, after *Rulebook) {
	t := after.Table(old.ID)
	if t == nil {
		d.note("this table is removed")
		if d.dropped.tables[old.ID] != "" { // the rules that could look its keys up go with it
			return
		}
		t = &Table{Columns: old.Columns, Key: old.Key, Roll: old.Roll}
	}
	d.compare("its key column or its roll", []string{old.Key, old.Roll}, []string{t.Key, t.Roll})
	compareAll(d, "column", old.Columns, t.Columns)
	var removed, changed, added []any
	for i, key := range old.Keys() {
		if after.Loses(old, key) {
			removed = append(removed, key)
		} else if row := t.Find(key); row >= 0 && !sameCells(old.Row(i), t.Row(row)) {
			changed = append(changed, key)
		}
	}
	for _, key := range t.Keys() {
		if old.Find(key) < 0 {
			added = append(added, key)
		}
	}
	if removed != nil {
		lost := d.note("removed keys: %s", strings.Trim(Literal(removed), "[]"))
		lost.Shrunk, lost.Unproven = old, mayHoldKey
	}
	if changed != nil {
		d.note("changed rows: %s", quoteAll(changed, ", ")).Unproven = mayFailRules
	}
	if added != nil {
		d.note("new keys: %s", quoteAll(added, ", "))
	}
}

// Loses reports whether a value that found a row in an earlier rulebook's table finds none in this one's.
// No rule can look in a table that is gone, so any other table may stand in for that.
func (b *Rulebook) Loses(old *Table, value any) bool {
	finds := func(t *Table) bool { return t.Find(value) >= 0 }
	if t := b.Table(old.ID); t != nil {
		return finds(old) && !finds(t)
	}
	return finds(old) && !slices.ContainsFunc(b.Tables, finds)
}

// sameCells compares the columns that both rows have.
func sameCells(old, row ordered.Map[any]) bool {
	return !slices.ContainsFunc(old, func(cell ordered.Pair[any]) bool {
		now, kept := row.Get(cell.Key)
		return kept && !sameJSON(now, cell.Value)
	})
}
