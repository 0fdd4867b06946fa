package compiler_test

import (
	"fmt"
	"log"
	"os"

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
