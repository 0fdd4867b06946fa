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
	// column 7: modifiers can only act in the order reroll, explode, clamp, keep or drop, count; 4d6ro1kh3 acts in that order, and is a different roll if you meant the order that you wrote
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

func ExampleSeeded() {
	expr, _ := dice.Parse("3d6")
	roll, _ := expr.Roll(dice.Seeded(0))
	fmt.Println(roll)
	// Output: 3d6: [6, 3, 1] = 10
}

func ExampleExpr_Odds() {
	expr, _ := dice.Parse("2d4kh1")
	odds, _ := expr.Odds()
	for _, outcome := range odds.Outcomes {
		fmt.Printf("%d: %v/%v\n", outcome.Total, outcome.Count, odds.Denominator)
	}
	fmt.Println("mean", odds.Mean())
	// Output:
	// 1: 1/16
	// 2: 3/16
	// 3: 5/16
	// 4: 7/16
	// mean 25/8
}

func ExampleOddsOf() {
	expr, _ := dice.Parse("1d6!")
	all, _ := dice.OddsOf(1, expr)
	odds := all[0]
	best := odds.Outcomes[len(odds.Outcomes)-1]
	fmt.Printf("%d has a chance of %.4f\n", best.Total, odds.Chance(best))
	// Output: 12 has a chance of 0.0278
}
