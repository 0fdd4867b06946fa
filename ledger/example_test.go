package ledger_test

import (
	"fmt"

	"fabled.example/fabledc/ledger"
)

func ExampleRevert() {
	changes := []ledger.Change{
		{Op: ledger.Set, Element: ledger.Root, Name: "hp", Old: ledger.Value{Any: 8.0}, New: ledger.Value{Any: 5.0}},
		{Op: ledger.Set, Element: ledger.Root, Name: "gold", Old: ledger.Value{Any: 0.0}, New: ledger.Value{Any: 2.0}},
	}
	for _, c := range ledger.Revert(changes) {
		fmt.Println(c.Name, "from", c.Old.Any, "to", c.New.Any)
	}
	// Output:
	// gold from 2 to 0
	// hp from 5 to 8
}
