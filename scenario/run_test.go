package scenario_test

import (
	"os"
	"testing"
	"testing/fstest"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/scenario"
)

func TestGoldensOfNoFolderAreNotWrittenToTheWorkingOne(t *testing.T) {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	diags := scenario.Run(fstest.MapFS{}, keeper.Rulebook, keeper.Scenarios, scenario.Options{Update: true}).All()
	if len(diags) != 1 || diags[0].Code != "golden-unwritable" {
		t.Errorf("got %v", diags)
	}
	if written, _ := os.ReadDir("."); len(written) > 0 {
		t.Errorf("%s was written", written[0].Name())
	}
}
