package bundle_test

import (
	"fmt"
	"log"

	"fabled.example/fabledc/bundle"
	"fabled.example/fabledc/compiler"
)

func ExampleDecode() {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	book, err := bundle.Decode(keeper.Bundle) // or os.ReadFile("dist/keeper.fabled")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(book.FrameworkIDs(), book.Framework("keeper").ActionIDs())
	// Output: [keeper lamp] [hurt heal check_lore]
}

func ExampleRulebook_Fit() {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	amount, _ := keeper.Model.Framework("keeper").Action("hurt").Inputs.Get("amount")
	fmt.Println(keeper.Model.Fit("amount", amount, 3.0, nil) == nil)
	fmt.Println(keeper.Model.Fit("amount", amount, 300.0, nil))
	// Output:
	// true
	// Parameter amount 300 is not between 0 and 99.
}

func ExampleRulebook_Translator() {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	f := keeper.Model.Framework("keeper")
	for _, language := range []string{"en", "fr"} {
		fmt.Println(keeper.Model.Translator(language).Field(f, "hp"))
	}
	// Output:
	// HP
	// PV
}
