package runtime

import (
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// What a roll costs, in steps. Every die is kept in the ledger, so dice cost more than their time.
const (
	stepsPerRoll = 20
	stepsPerDie  = 12
)

// roll makes and records a roll, for a rolled input where one is named.
func (r *run) roll(expr *dice.Expr, input string) (dice.Roll, error) {
	if err := r.vm.Charge(stepsPerRoll + 2*expr.Cost() + stepsPerDie*expr.Draws()); err != nil {
		return dice.Roll{}, err
	}
	roll, err := expr.Roll(r.diceSource())
	if err != nil {
		return roll, &Fault{Code: rulebook.CodeBadDice, Message: "Rolling " + expr.String() + " failed: " + err.Error(),
			Cause: err}
	}
	for _, pool := range roll.Pools {
		r.drawn += len(pool.Dice)
	}
	if len(r.rolls) == rulebook.MaxRolls || r.drawn > rulebook.MaxDice {
		return roll, tooManyDice()
	}
	r.rolls = append(r.rolls, ledger.Roll{Input: input, Dice: roll, Secret: r.toldSecrecy()})
	return roll, nil
}

func tooManyDice() *Fault {
	return faultf(CodeOverBudget,
		"An action may make at most %d rolls, with %d dice in all.", rulebook.MaxRolls, rulebook.MaxDice).
		advise("Look for a loop that rolls without end. Each item of a shuffle counts as a die.")
}

// noteDice records what was rolled and shuffled. A roll is at least as secret as its action and its input.
func (r *run) noteDice(entry *ledger.Entry) {
	for i := range r.rolls {
		ofInput, _ := entry.SecretInputs.Get(r.rolls[i].Input)
		r.rolls[i].Secret = max(r.rolls[i].Secret, entry.Secret, ofInput)
	}
	entry.Rolls, entry.Shuffles, entry.Secretly = r.rolls, r.shuffles, r.concealed
}

// shuffleItems is the Fisher–Yates shuffle, in which every order is as likely as any other.
func (r *run) shuffleItems(items []any) error {
	r.concealed = true
	r.drawn += len(items)
	if r.drawn > rulebook.MaxDice {
		return tooManyDice()
	}
	if err := r.vm.Charge(stepsPerRoll + stepsPerDie*len(items)); err != nil {
		return err
	}
	if r.shuffle == nil {
		r.shuffle = r.diceSource()
	}
	for left := len(items); left > 1; left-- {
		draw, err := r.shuffle.Face(1, left)
		if err != nil {
			return &Fault{Code: rulebook.CodeBadDice, Message: "Shuffling failed: " + err.Error(), Cause: err}
		}
		r.shuffles = append(r.shuffles, draw)
		items[draw-1], items[left-1] = items[left-1], items[draw-1]
	}
	return nil
}

func (r *run) diceSource() dice.Source {
	if r.dice == nil {
		r.dice = dice.Crypto()
	}
	return r.dice
}

func (r *run) rollText(expression string) (dice.Roll, error) {
	expr, err := dice.Parse(expression)
	if err != nil {
		return dice.Roll{}, faultf(rulebook.CodeBadDice, "The dice %s cannot be rolled: %v", rulebook.Quote(expression), err)
	}
	return r.roll(expr, "")
}

func (r *run) rollTotal(expression string) (float64, error) {
	roll, err := r.rollText(expression)
	return float64(roll.Total), err
}

func (r *run) rollFaces(expression string) ([]any, error) {
	roll, err := r.rollText(expression)
	if err != nil {
		return nil, err
	}
	r.rolls[len(r.rolls)-1].Faces = true
	faces := []any{}
	for _, face := range roll.Kept() {
		faces = append(faces, float64(face))
	}
	return faces, nil
}

func (r *run) rollTable(id string) (any, error) {
	table, err := r.table(id)
	if err != nil {
		return nil, err
	}
	if table.Roll == "" {
		return nil, faultf(rulebook.CodeBadDice, "The table %s has no dice to roll.", id).
			advise(`Give it a key such as "roll": "1d6".`)
	}
	total, err := r.rollTotal(table.Roll)
	if err != nil {
		return nil, err
	}
	return rowOf(table, total)
}
