package golden

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/compiler"
)

// testdata/released holds the examples as fabledc 0.1.0 built them, and a campaign of each that it exported.

// upgraded imports the released campaign of an example, and upgrades it to today's.
// It wants every element to keep every value, but those of the fields that the new version rewrites.
func upgraded(t *testing.T, example string, rewritten ...string) (*reader, gm) {
	r := newReader(t)
	released := ok(filepath.Abs(filepath.Join("testdata", "released", example)))(t)
	project := ok(filepath.Abs(filepath.Join(repoRoot, "examples", example)))(t)
	r.run("fabledc import " + released + ".campaign")
	id := regexp.MustCompile(`"campaign":\{"id":"(\w+)"`).FindSubmatch(contents(t, released+".campaign"))[1]
	g := r.sitDown(ok(compiler.Compile(project))(t).Bundle, string(id))
	before := g.elements()

	r.run("fabledc build " + project + " -o new.fabled")
	r.run("fabledc diff " + released + ".fabled new.fabled")
	r.run("fabledc upgrade new.fabled")

	g = r.sitDown(contents(t, r.dir, "new.fabled"), string(id))
	after := g.elements()
	if len(before) == 0 || len(after) != len(before) {
		t.Fatalf("%d elements became %d", len(before), len(after))
	}
	for _, old := range before {
		now := after[slices.IndexFunc(after, func(e *campaign.Element) bool { return e.ID == old.ID })]
		for field, was := range old.Fields.All() {
			is, _ := now.Fields.Get(field)
			if !reflect.DeepEqual(is, was) && !slices.Contains(rewritten, old.Framework+"."+field) {
				t.Errorf("%s.%s was %v, and is %v", old.Framework, field, was, is)
			}
		}
	}
	return r, g
}

func TestAFightInTheReleasedDelverGoesOnAfterAnUpgrade(t *testing.T) {
	r, g := upgraded(t, "delver", "hero.troubles", "monster.troubles")
	g.wants("Slag wyrm", "revealed", false)
	g.act("Odile", "camp", nil)
	g.wants("Vigil", "circle", 1.0)

	g.act("The Salt Stair", "gather", map[string]any{"heroes": []any{g.named("Odile").ID}})
	g.act("The Salt Stair", "spring-ambush", nil)
	g.wants("The Salt Stair", "phase", "Fighting")
	g.wants("Gloom hound 1", "revealed", true)
	g.wants("Gloom hound 1", "hp", 7.0)
	g.wants("Gloom hound 1", "trouble", "Dazzled")
	g.wants("Gloom hound 2", "state", "Dead")
	g.act("The Salt Stair", "play-turn", nil)
	r.run("fabledc verify")
}

func TestAThiefOfTheReleasedHeistJoinsACrewAfterAnUpgrade(t *testing.T) {
	r, g := upgraded(t, "heist")
	crew := ok(g.caller().Create(t.Context(), campaign.Creation{Framework: "crew"}))(t)
	g.act("Magpie", "join", map[string]any{"crew": crew.ID})
	g.act("The Night Shift", "deal", nil)
	g.wants("Magpie", "cards_held", 2.0)
	r.run("fabledc verify")
}
