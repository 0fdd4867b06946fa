package compiler_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

func ExampleCompile() {
	result, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	if result.Diagnostics.HasErrors() {
		_ = diag.Printer{}.Print(os.Stdout, result.Diagnostics)
		return
	}
	fmt.Println(result.Rulebook.Model().FrameworkIDs())
	// Output: [keeper lamp]
}

func ExampleCompileFS() {
	result, err := compiler.CompileFS(fstest.MapFS{
		"manifest/project.json": {Data: []byte(`{ "id": "odds", "name": "Odds", "version": "1.0.0", "kind": "supplement" }`)},
		"tables/omens.json":     {Data: []byte(`{ "id": "omens", "key": "sign", "columns": { "sign": "string" }, "rows": [] }`)},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range result.Diagnostics {
		fmt.Println(d.At, d.Message)
	}
	// Output: tables/omens.json:1:9 The table "omens" has no row.
}
