package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
