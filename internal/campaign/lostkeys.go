package campaign

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// lostKeys are the keys that an upgrade takes out of tables. A rule that looked one up would fail.
type lostKeys struct {
	after   *rulebook.Rulebook
	shrunk  []*rulebook.Table // the earlier tables that lose any
	notKeys []string          // see UpgradeOptions
}

func findLostKeys(differences []rulebook.Difference, after *rulebook.Rulebook, notKeys []string) lostKeys {
	lost := lostKeys{after: after, notKeys: notKeys}
	for _, d := range differences {
		if d.Shrunk != nil {
			lost.shrunk = append(lost.shrunk, d.Shrunk)
		}
	}
	return lost
}

// tableOf returns the table that loses a value as a key, or nil.
func (l lostKeys) tableOf(value any) *rulebook.Table {
	for _, table := range l.shrunk {
		if l.after.Loses(table, value) && !slices.Contains(l.notKeys, rulebook.Show(value)) {
			return table
		}
	}
	return nil
}

// A heldKey is a stored value that is a lost key.
type heldKey struct {
	field string // as FRAMEWORK.FIELD
	text  string
}

// heldBy describes each stored value of an element, and of all below it, that is a lost key.
func (l lostKeys) heldBy(e *ledger.Element, path string) (found []heldKey) {
	for field, value := range e.Values.All() {
		declared := e.Framework + "." + field
		if slices.Contains(l.notKeys, declared) {
			continue
		}
		eachScalar(value, func(scalar any) {
			if table := l.tableOf(scalar); table != nil {
				text := fmt.Sprintf("%s holds %s, a key that the table %s no longer has (the field %s)",
					joinPath(path, field), rulebook.Quote(scalar), table.ID, declared)
				found = append(found, heldKey{declared, text})
			}
		})
	}
	for slot, child := range e.Children.All() {
		found = append(found, l.heldBy(child, joinPath(path, slot))...)
	}
	for name, members := range e.Collections.All() {
		for i, member := range members {
			found = append(found, l.heldBy(member, fmt.Sprintf("%s.%d", joinPath(path, name), i))...)
		}
	}
	return found
}

func joinPath(path, field string) string {
	if path == "" {
		return field
	}
	return path + "." + field
}

// eachScalar visits the scalars in a value, and the keys of its objects.
func eachScalar(value any, visit func(any)) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachScalar(item, visit)
		}
	case ledger.Object:
		for key, item := range v.All() {
			visit(key)
			eachScalar(item, visit)
		}
	default:
		visit(v)
	}
}
