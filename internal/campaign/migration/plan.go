// Package migration works out what becomes of stored sheets on another bundle. It reads and writes no store.
package migration

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// An Upgrade is what moving one campaign to another bundle came to, or would come to.
type Upgrade struct {
	Needed   bool     `json:"needed" doc:"The campaign was on another bundle."`
	Changes  []string `json:"changes" doc:"How the bundles differ, as fabledc diff lists it."`
	Elements int      `json:"elements" doc:"The root elements that were migrated."`
	Warnings []string `json:"warnings" doc:"Why removed elements stay behind, and can no longer be restored."`
	Discards []string `json:"discards" doc:"The sheets, members and values that go with the supplements that it drops."`

	Refusals []string `json:"refusals" doc:"Why the campaign was left as it was. With none, it was upgraded."`
	Foreign  bool     `json:"foreign" doc:"It is refused as the bundle is of another rulebook."`
	Lower    bool     `json:"lower" doc:"It is refused as the bundle has a lower version."`
	LostIn   []string `json:"lostIn" doc:"The fields, as FRAMEWORK.FIELD, that hold keys which a table loses."`
	ToDrop   []string `json:"toDrop" doc:"It is refused until drop has the ids of these supplements."`

	Backup string `json:"-"` // the file that was taken first, if any
}

// UpgradeOptions say what an upgrade may do.
type UpgradeOptions struct {
	Bundle    string   `json:"bundle,omitempty" doc:"The hash of a stored one. By default, that of new campaigns."`
	DryRun    bool     `json:"dryRun,omitzero" doc:"Write nothing."`
	Downgrade bool     `json:"downgrade,omitzero" doc:"Allow a lower version."`
	NotKeys   []string `json:"notKeys,omitempty" doc:"Values, or fields, that only happen to equal a key which a table loses."`
	Drop      []string `json:"drop,omitempty" doc:"The ids of supplements whose stored fields and elements may be discarded."`

	BackedUp bool `json:"-"` // a backup was taken for an earlier campaign of the same run
}

// A Plan is the way from one bundle to another.
type Plan struct {
	before, after *runtime.Rulebook
	notKeys       []string          // see UpgradeOptions
	shrunk        []*rulebook.Table // the earlier tables that lose keys
	dropped       []string          // the supplements whose stored things are given up
	discards      rulebook.Discards // those things
	moreSecret    []string          // the Frameworks that become so
}

// NewPlan also gives what the two rulebooks alone show of the upgrade. If that has Refusals, the plan is of no use.
func NewPlan(before, after *runtime.Rulebook, options UpgradeOptions) (p *Plan, u Upgrade) {
	old, model := before.Model(), after.Model()
	if old.ID != model.ID {
		return nil, Upgrade{Foreign: true, Refusals: []string{"it plays another rulebook, " + old.Name}}
	}
	p = &Plan{before: before, after: after, notKeys: options.NotKeys}
	for _, d := range rulebook.Diff(old, model) {
		u.Changes = append(u.Changes, d.Subject+": "+d.Message)
		if d.Shrunk != nil {
			p.shrunk = append(p.shrunk, d.Shrunk)
		}
		if d.MoreSecret {
			p.moreSecret = append(p.moreSecret, d.Subject)
		}
		switch {
		case slices.Contains(options.Drop, d.Supplement) && d.Supplement != "":
			p.dropped = append(p.dropped, d.Supplement)
		case !d.Breaks():
		case d.RemovedFramework: // no migration can answer for it, so it is judged by whether an element still needs it
		case d.Supplement != "":
			u.ToDrop = append(u.ToDrop, d.Supplement)
		default:
			u.Refusals = append(u.Refusals, d.Subject+": "+d.Message+". "+d.Fix)
		}
	}
	if setback := model.Setback(old); setback != "" && !options.Downgrade {
		return nil, Upgrade{Changes: u.Changes, Lower: true, Refusals: []string{setback}}
	}
	slices.Sort(u.ToDrop)
	u.ToDrop = slices.Compact(u.ToDrop)
	p.drop(u.ToDrop...) // sheets are tried without those too, so that a refusal can say what would be lost
	return p, u
}

func (p *Plan) drop(supplements ...string) {
	p.dropped = append(p.dropped, supplements...)
	isDropped := func(id string) bool { return slices.Contains(p.dropped, id) }
	p.discards = rulebook.FindDiscards(p.before.Model(), p.after.Model(), isDropped)
}

// Redo gives what an upgrade made of a saved sheet. As that was not refused, it was allowed every drop that it needed.
func Redo(before, after *runtime.Rulebook, saved []byte) (*runtime.Tree, error) {
	p := &Plan{before: before, after: after}
	for _, part := range before.Model().Parts {
		p.dropped = append(p.dropped, part.ID)
	}
	p.drop()
	pruned, _, err := p.prune(saved)
	if err != nil {
		return nil, err
	}
	return after.Restore(pruned)
}
