package campaign

import (
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

// chosenAudience applies the caller's setting to those who could be told.
func (c *Caller) chosenAudience(widest group) (audience group, whisper bool) {
	switch c.Member.Audience {
	case ToSelf:
		return group{c.Member.ID}, true
	case ToGMs:
		return group{c.Member.ID, everyGM}, true
	}
	return widest, c.leavesOut(widest)
}

// audience is that of the caller's line about a tree. A GM's setting counts only in the dice tray.
func (c *Caller) audience(widest group) (audience group, whisper bool) {
	if c.isGM() {
		return widest, c.leavesOut(widest)
	}
	return c.chosenAudience(widest)
}

func (c *Caller) leavesOut(g group) bool {
	return slices.ContainsFunc(c.roster.members, func(m *Member) bool { return !g.has(m) })
}

// A reach says who gets an action's open reports, which go further than the rest of its line.
type reach struct {
	Audience group `json:"audience"`
	Whisper  bool  `json:"whisper,omitzero"`
	// Sheets are the others that it targeted or wrote, each with the clearance that it takes to know so.
	Sheets map[string]ledger.Secrecy `json:"sheets,omitempty"`
	// Indexed says that the store finds the line by each of its sheets. Earlier entries were filed under none.
	Indexed bool `json:"indexed,omitzero"`
}

// address notes in an action's record who gets its reports, and who could then fetch each sheet that it names.
// others are the parts that it wrote elsewhere.
func (ch *change) address(r *record, others []ledger.Part) {
	t := ch.tree
	reached := reachedSheets(r, others)
	delete(reached, t.id)
	travels := len(reached) > 0 || t.live.Framework(ledger.Root).MayBeSeen()
	if travels && slices.ContainsFunc(r.Line, isOpenReport) {
		open, widest := t.knowers(), t.knowers()
		for id, clearance := range reached {
			cleared := ch.tx.sheets[id].cleared(clearance)
			widest = anyOf(widest, cleared)
			if clearance == ledger.Open {
				open = anyOf(open, cleared)
			}
		}
		r.Reach = &reach{Sheets: reached, Indexed: len(reached) > 0}
		r.Reach.Audience, _ = ch.caller.audience(widest)
		_, r.Reach.Whisper = ch.caller.audience(open)
	}
	named := slices.Concat(r.Line.Mentioned(), targetsOf(r))
	if r.Reach == nil && len(others)+len(named) == 0 {
		return
	}
	r.Then = accesses{t.id: t.access}
	for _, id := range named {
		r.Then[id] = ch.tx.sheets[id].access
	}
}

func isOpenReport(s ledger.Sentence) bool { return s.Reported && s.Secret == ledger.Open }

func targetsOf(r *record) (ids []string) {
	for _, targets := range r.Targets.All() {
		ids = append(ids, targets...)
	}
	return ids
}

// reachedSheets gives each sheet that an action targeted or wrote, with the secrecy of the most open way in which it did.
func reachedSheets(r *record, others []ledger.Part) map[string]ledger.Secrecy {
	reached := map[string]ledger.Secrecy{}
	note := func(id string, secrecy ledger.Secrecy) {
		if known, ok := reached[id]; secrecy < ledger.Nobody && (!ok || secrecy < known) {
			reached[id] = secrecy
		}
	}
	for name, targets := range r.Targets.All() {
		// A secret input is for the acting sheet's owners, who need not be the target's.
		if _, secret := r.SecretInputs.Get(name); !secret {
			for _, id := range targets {
				note(id, ledger.Open)
			}
		}
	}
	for _, part := range others {
		if part.Created || part.Removed {
			note(part.Sheet, ledger.Open)
		}
		for _, change := range part.Changes {
			note(part.Sheet, change.Secret)
		}
	}
	return reached
}

// sentences are an action's own, or those that an undo takes back.
func (r *record) sentences() ledger.Line {
	if r.TookBack != nil {
		return r.TookBack.Line
	}
	return r.Line
}

// lineSecrecies has the secrecy of each thing that gives the record a line in the log.
func (r *record) lineSecrecies() (secrecies []ledger.Secrecy) {
	if r.Part > 0 {
		return nil
	}
	if r.Kind == KindUndo || r.Edit != nil {
		secrecies = append(secrecies, r.Secret)
	}
	for _, s := range r.sentences() {
		secrecies = append(secrecies, s.Secret)
	}
	for _, roll := range r.freshRolls() {
		secrecies = append(secrecies, roll.Secret)
	}
	return secrecies
}

// freshRolls leaves out those that an action spent, which had lines of their own. Those of a creation had fewer readers.
func (r *record) freshRolls() []ledger.Roll {
	if r.Kind == KindCreate {
		return r.Rolls
	}
	return r.Rolls[min(len(r.Spent), len(r.Rolls)):]
}

// lineAudience has all who may get something of the record's line.
func (r *record) lineAudience() (audience group) {
	secrecies := r.lineSecrecies()
	switch {
	case r.Reach != nil:
		audience = r.Reach.Audience
	case slices.Contains(secrecies, ledger.Open):
		audience = r.Audience
	case slices.Contains(secrecies, ledger.Owner):
		audience = access{Owners: r.Owners}.narrow(r.Audience)
	}
	if slices.Contains(secrecies, ledger.GM) {
		audience = anyOf(audience, group{everyGM})
	}
	return audience
}

// deliveries say in whose log the store should look for the record's line, and by which trees.
func (r *record) deliveries() (all []store.Delivery) {
	prefix, tree := "", r.root()
	if r.Reach != nil {
		prefix = store.Reported
		if r.Reach.Indexed {
			for sheet := range r.Reach.Sheets {
				all = append(all, store.Delivery{Seq: r.Seq, Tree: sheet})
			}
		} else if len(r.Reach.Sheets) > 0 {
			tree = ""
		}
	}
	for _, who := range r.lineAudience() {
		all = append(all, store.Delivery{Seq: r.Seq, Who: prefix + who, Tree: tree})
	}
	return all
}
