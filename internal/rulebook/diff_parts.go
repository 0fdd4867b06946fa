package rulebook

import (
	"fmt"

	"golang.org/x/mod/semver"
)

// parts compares the lists of supplements.
func (d *differ) parts(before, after *Rulebook) {
	was, is := before.supplements(), after.supplements()
	for _, old := range before.Parts {
		switch now := is[old.ID]; {
		case was[old.ID] == nil:
		case now == nil:
			d.discards(old.ID, "the supplement %s is dropped", old.ID)
		case isLower(now.Version, old.Version):
			d.note("the supplement %s goes down from version %s to %s, so `fabledc upgrade` needs --downgrade",
				old.ID, old.Version, now.Version)
		case now.Version != old.Version:
			d.note("the supplement %s goes from version %s to %s", old.ID, old.Version, now.Version)
		}
	}
	for _, part := range after.Parts {
		if is[part.ID] != nil && was[part.ID] == nil {
			d.note("the supplement %s is added, at version %s", part.ID, part.Version)
		}
	}
}

// discards notes a loss that only dropping a supplement allows.
func (d *differ) discards(supplement, format string, args ...any) *Difference {
	fix := fmt.Sprintf("Keep it in the build or, to discard what is stored, upgrade with --drop %s.", supplement)
	loss := d.breaks(fix, format, args...)
	loss.Supplement = supplement
	return loss
}

// supplements indexes the parts other than the game.
func (b *Rulebook) supplements() map[string]*Component {
	byID := index(b.Parts, func(part *Component) string { return part.ID })
	delete(byID, b.ID)
	return byID
}

// Setback says which version is lower than in an earlier rulebook, the game's or a supplement's, or is "".
func (b *Rulebook) Setback(before *Rulebook) string {
	if isLower(b.Version, before.Version) {
		return fmt.Sprintf("it is on version %s, and %s is lower", before.Version, b.Version)
	}
	is := b.supplements()
	for _, old := range before.Parts {
		if now := is[old.ID]; now != nil && isLower(now.Version, old.Version) {
			return fmt.Sprintf("it is on version %s of %s, and %s is lower", old.Version, old.ID, now.Version)
		}
	}
	return ""
}

func isLower(version, than string) bool { return semver.Compare("v"+version, "v"+than) < 0 }
