package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/compiler"
)

// copyExamples puts the repository's examples/ in the reader's folder.
func (r *reader) copyExamples() {
	if err := os.CopyFS(filepath.Join(r.dir, "examples"), os.DirFS(repoRoot+"/examples")); err != nil {
		r.Fatal(err)
	}
}

func TestRecipesMakeAGameThatPasses(t *testing.T) {
	newReader(t).follow(blocksOf(t, "docs/recipes.md"))
}

func TestTheSecretsPageQuotesTheExamplesAsTheyAre(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	blocks := blocksOf(t, "docs/secrets.md")
	for _, b := range blocks {
		if !strings.Contains(words(string(contents(t, repoRoot, b.file))), words(b.text)) {
			t.Errorf("%s does not hold:\n%s", b.file, b.text)
		}
	}
	if len(blocks) == 0 {
		t.Error("the page quotes nothing")
	}
}

func TestDelversReadmeAsksForTheOdds(t *testing.T) {
	r := newReader(t)
	r.copyExamples()
	r.dir = filepath.Join(r.dir, "examples", "delver")
	r.follow(blocksOf(t, "examples/delver/README.md"))
}

func TestLowWatersReadmeBuildsItWithDelver(t *testing.T) {
	r := newReader(t)
	r.copyExamples()
	r.dir = filepath.Join(r.dir, "examples")
	r.follow(blocksOf(t, "examples/low-water/README.md"))
}

func TestTheSupplementGuideReachesARunningCampaign(t *testing.T) {
	r := newReader(t)
	r.copyExamples()
	r.dir = filepath.Join(r.dir, "examples")
	g := r.sitDown(ok(compiler.Compile(filepath.Join(r.dir, "delver")))(t).Bundle, "")
	ok(g.caller().Create(t.Context(), campaign.Creation{Preset: "issak"}))(t)

	blocks := blocksOf(t, "docs/supplements.md")
	adding, dropping := blocks[:len(blocks)-1], blocks[len(blocks)-1:]
	r.follow(adding)
	g = r.sitDown(contents(t, r.dir, "bad-air/dist/bad-air.fabled"), g.campaign)
	g.act("Issak", "breathe-fumes", nil)
	g.wants("Issak", "fumes", 1.0)

	r.follow(dropping)
	g = r.sitDown(contents(t, r.dir, "delver/dist/delver.fabled"), g.campaign)
	g.wants("Issak", "fumes", nil)
	r.run("fabledc verify")
}
