package campaign

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A snapshot is how a tree stood before an attempt.
type snapshot struct {
	version int64
	access  access
	whole   *runtime.View
	views   [ledger.Nobody]*runtime.View // by clearance
}

func (t *tree) snapshot() snapshot {
	s := snapshot{version: t.version, access: t.access}
	if t.live != nil {
		s.whole = t.live.View()
		for clearance := range ledger.Nobody {
			s.views[clearance] = t.live.ViewFor(clearance)
		}
	}
	return s
}

// appendAcross gives the change an action or an undo: the acting sheet's record, then one for each other sheet that it wrote.
// Each names its sheet in Roots.
func (ch *change) appendAcross(rows []*record) {
	rows[0].Written = len(rows) - 1
	for i, r := range rows {
		l := ch.tx.sheets[r.root()]
		r.Part = i
		l.follow(r)
		if r.Removed {
			ch.Add(store.EndTreeLinks(l.campaign, l.id))
		}
		ch.appendTo(l.tree, r)
		after := l.snapshot()
		r.describeTouched(l.before, after)
		r.describeAltered(l.before, after, l.tree)
		if !r.Created {
			r.noteStandings(ch.caller.roster, l.before.access, l.access)
		}
	}
	if ch.tree.Removed {
		ch.need = toHaveRemoved
	}
}

// follow takes a tree into play or out of it, as an action's or an undo's record says.
func (t *tree) follow(r *record) {
	if r.Created {
		t.Owners = r.Owners
	}
	t.Removed = (t.Removed || r.Removed) && !r.Returned
	t.discarded = r.Discarded
}

// describeAltered notes whose view of a tree the record has changed, which derived fields may do with no write that they see.
func (r *record) describeAltered(before, after snapshot, t *tree) {
	for r.Alters < ledger.Nobody && before.views[r.Alters] == after.views[r.Alters] {
		r.Alters++
	}
	if !t.Seen {
		return
	}
	f := t.live.Framework(ledger.Root)
	public, _ := f.Glimpse(after.whole.Fields)
	var was ledger.Object
	if before.whole != nil {
		was, _ = f.Glimpse(before.whole.Fields)
	}
	r.Public = !ledger.Equal(was, public)
}

// describeTouched notes what readers need to know about the elements that the changes name, which may leave the tree.
// Each is described as the least cleared reader who had it saw it.
func (r *record) describeTouched(before, after snapshot) {
	missing := slices.DeleteFunc(changedIDs(r.Changes), func(id ledger.ID) bool { return id == ledger.Root })
	for clearance := range ledger.Nobody {
		for _, view := range []*runtime.View{after.views[clearance], before.views[clearance]} {
			if len(missing) == 0 || view == nil {
				continue
			}
			elements := indexElements(view)
			missing = slices.DeleteFunc(missing, func(id ledger.ID) bool {
				e := elements[id]
				if e != nil {
					r.Touched = append(r.Touched, touched{id, e.Framework, nameIn(e.Fields), clearance})
				}
				return e != nil
			})
		}
	}
}

// noteStandings lists in a record the members whose pages must follow a change of access.
func (r *record) noteStandings(table *roster, before, after access) {
	r.Lost, r.Gained = nil, nil
	if before.stored() == after.stored() {
		return
	}
	for _, m := range table.members {
		was, is := before.standing(m), after.standing(m)
		if was != is && is == unknown {
			r.Lost = append(r.Lost, m.ID)
		} else if was != is {
			r.Gained = append(r.Gained, m.ID)
		}
	}
}

// wholeEntry returns all the rows of the entry that a record belongs to, the acting sheet's first.
func wholeEntry(ctx context.Context, from store.Querier, campaign string, r *record) ([]*record, error) {
	firsts, err := firstRows(ctx, from, campaign, []*record{r})
	if err != nil {
		return nil, err
	}
	first := firsts[r.firstSeq()]
	seqs := make([]int64, first.Written)
	for i := range seqs {
		seqs[i] = first.Seq + 1 + int64(i)
	}
	rest, err := recordsAt(ctx, from, campaign, seqs)
	return append([]*record{first}, rest...), err
}

// firstSeq is that of the acting sheet's row of the record's entry.
func (r *record) firstSeq() int64 { return r.Seq - int64(r.Part) }

// firstRows finds, by its seq, the acting sheet's row of each record's entry.
func firstRows(ctx context.Context, from store.Querier, campaign string, records []*record) (map[int64]*record, error) {
	firsts, missing := map[int64]*record{}, map[int64]bool{}
	for _, r := range records {
		if r.Part == 0 {
			firsts[r.Seq] = r
		} else {
			missing[r.firstSeq()] = true
		}
	}
	found, err := recordsAt(ctx, from, campaign, slices.Sorted(maps.Keys(missing)))
	for _, r := range found {
		firsts[r.Seq] = r
	}
	return firsts, err
}

// recordsAt reads entries that must be there, by their seqs in rising order.
func recordsAt(ctx context.Context, from store.Querier, campaign string, seqs []int64) (all []*record, err error) {
	for len(all) < len(seqs) {
		found, err := decodePage(store.EntriesAt(ctx, from, campaign, seqs[len(all):]))
		if err != nil {
			return nil, err
		}
		for _, r := range found {
			if r.Seq == seqs[len(all)] {
				all = append(all, r)
			}
		}
		if found == nil || all == nil || all[len(all)-1] != found[len(found)-1] {
			return nil, Unreadable{fmt.Errorf("the ledger lacks entry %d", seqs[len(all)])}
		}
	}
	return all, nil
}

// joinRows gives the entry as the runtime made it.
func joinRows(rows []*record) ledger.Entry {
	entry := rows[0].Entry
	for _, r := range rows[1:] {
		part := ledger.Part{Sheet: r.root(), Changes: r.Changes, Created: r.Created, Removed: r.Removed}
		entry.Others = append(entry.Others, part)
	}
	return entry
}
