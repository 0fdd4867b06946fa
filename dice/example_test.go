package dice_test

import (
	"fmt"

	"fabled.example/fabledc/dice"
)

func ExampleParse() {
	expr, _ := dice.Parse("4d6!kh3 + 2")
	fmt.Println(expr.Min(), expr.Max())

	_, err := dice.Parse("4d6kh3ro1")
	fmt.Println(err)
	// Output:
	// 5 20
	// column 7: modifiers are written in the order they act (reroll, explode, clamp, keep or drop, count); write 4d6ro1kh3
}

func ExampleExpr_Roll() {
	expr, _ := dice.Parse("4d6kh3+1")
	roll, _ := expr.Roll(dice.Scripted(5, 3, 1, 6))
	fmt.Println(roll)
	fmt.Println(roll.Kept(), roll.Draws())
	// Output:
	// 4d6kh3+1: [5, 3, 1 dropped, 6] = 15
	// [5 3 6] [5 3 1 6]
}

func ExampleExpr_Totals() {
	expr, _ := dice.Parse("1d2*10 + 1d3")
	totals, _ := expr.Totals()
	fmt.Println(totals)
	// Output: [11 12 13 21 22 23]
}
