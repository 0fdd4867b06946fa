package campaign

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// rollLifetime is how long a roll for an input may wait to be spent.
const rollLifetime = 15 * time.Minute

// An openRoll is the last roll for one input of one element's action, until it is spent.
// It is stored with its tree, so that it is spent in the same write as the action.
type openRoll struct {
	Version int64     `json:"version"` // of its entry; 0 once an upgrade has cancelled it
	Member  string    `json:"member"`
	Time    int64     `json:"time"`
	Dice    dice.Roll `json:"dice"`
	Rerolls int       `json:"rerolls,omitzero"` // the rolls before it that were never spent
}

func rollKey(r *record, input string) string {
	return fmt.Sprintf("%d %q %q", r.Element, r.Action, input)
}

// A Rolled is a roll that waits to be spent.
type Rolled struct {
	ID      string    `json:"id"`
	Total   int64     `json:"total"`
	Dice    dice.Roll `json:"dice"`
	Rerolls int       `json:"rerolls" doc:"The rolls for this input that were cancelled or expired since one was last spent."`
	Expires time.Time `json:"expires,omitzero" doc:"A roll for a constructor does not."`
}

// Roll rolls an input of an action, and cancels whatever roll that input had.
func (c *Caller) Roll(ctx context.Context, element, action, input string) (rolled Rolled, err error) {
	defer Observe(ctx, c, Move{Kind: KindRoll, Element: element, Action: action, Input: input}, &rolled, &err)()
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Rolled, error) {
		t := ch.tree
		form, r, err := c.beginAction(t, id, action, nil)
		if err != nil {
			return Rolled{}, err
		}
		expr, err := rolledInput(form.action, input)
		if err != nil {
			return Rolled{}, err
		}
		roll, err := c.roll(ctx, expr, &ch.tx.dice)
		if err != nil {
			return Rolled{}, err
		}
		secrecy := max(r.Secret, form.framework.InputSecrecy(form.action, input))
		r.Kind, r.Rolls = KindRoll, []ledger.Roll{{Input: input, Dice: roll, Secret: secrecy}}
		ch.append(r)
		r.Rerolls = t.noteRoll(r)
		return Rolled{fmt.Sprint(t.id, "-r", r.Version), roll.Total, roll, r.Rerolls, storedTime(r.Time).Add(rollLifetime)}, nil
	})
}

// noteRoll makes a roll's record the open one for its input, and counts those given up before it.
func (t *tree) noteRoll(r *record) (rerolls int) {
	rolls := map[string]openRoll{}
	maps.Copy(rolls, t.rolls)
	t.rolls = rolls
	return noteOpen(rolls, rollKey(r, r.Rolls[0].Input), r)
}

func noteOpen(rolls map[string]openRoll, key string, r *record) (rerolls int) {
	if earlier, ok := rolls[key]; ok {
		rerolls = earlier.Rerolls + 1
	}
	rolls[key] = openRoll{r.Version, r.Actor.ID, r.Time, r.Rolls[0].Dice, rerolls}
	return rerolls
}

// cancelRolls keeps the open rolls only to be counted as rerolls. It changes them in place, so t must be no copy.
func (t *tree) cancelRolls() {
	for key, open := range t.rolls {
		open.Version = 0
		t.rolls[key] = open
	}
}

func storedTime(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

func rolledInput(a *rulebook.Action, input string) (*dice.Expr, error) {
	if in, ok := a.Inputs.Get(input); ok && in.Roll != "" {
		return in.Dice()
	}
	return nil, BadInput(input, "The action %s has no rolled input %s.", a.ID, rulebook.Quote(input))
}

func (c *Caller) roll(ctx context.Context, expr *dice.Expr, source dice.Source) (dice.Roll, error) {
	return runRules(ctx, c, func() (dice.Roll, error) { return expr.Roll(source) })
}

// spendRolls finds the roll for each rolled input, and notes them in the action's record.
// unspent is what the tree will have left if the action succeeds.
func (c *Caller) spendRolls(
	ctx context.Context, t *tree, r *record, a *rulebook.Action, ids map[string]string,
) (rolls []ledger.Roll, unspent map[string]openRoll, err error) {
	for _, input := range slices.Sorted(maps.Keys(ids)) {
		if _, err := rolledInput(a, input); err != nil {
			return nil, nil, err
		}
	}
	unspent = maps.Clone(t.rolls)
	for input, in := range a.Inputs.All() {
		if in.Roll == "" {
			continue
		}
		id, given := ids[input]
		if !given {
			return nil, nil, needsRoll(input, in)
		}
		open, err := c.findRoll(ctx, t, rollKey(r, input), input, id)
		if err != nil {
			return nil, nil, err
		}
		rolls = append(rolls, ledger.Roll{Input: input, Dice: open.Dice})
		r.Spent = append(r.Spent, open.Version)
		r.Rerolls += open.Rerolls
		delete(unspent, rollKey(r, input))
	}
	return rolls, unspent, nil
}

func needsRoll(input string, in *rulebook.Input) *Problem {
	p := BadInput(input, "Parameter %s needs a roll of %s. Ask for one, and give its id under rolls.", input, in.Roll)
	p.Code = string(rulebook.CodeMissingInput)
	return p.Wanting(rulebook.WantValue)
}

func rolledByServer(input string, inputs form) *Problem {
	in, _ := inputs.all.Get(input)
	return BadInput(input,
		"Parameter %s is rolled by the server (%s). Ask for a roll, and give its id under rolls.", input, in.Roll)
}

func rollConflict(input, code, why string) *Problem {
	p := Problemf(http.StatusConflict, code, "The roll for %s %s. Roll again.", input, why)
	p.Input = input
	return p
}

func (c *Caller) findRoll(ctx context.Context, t *tree, key, input, id string) (openRoll, error) {
	number, ours := strings.CutPrefix(id, t.id+"-r")
	version, err := strconv.ParseInt(number, 10, 64)
	if ours && err == nil && version > 0 {
		if open := t.rolls[key]; open.Version == version && open.Member == c.Member.ID {
			if c.service.now() >= open.Time+rollLifetime.Milliseconds() {
				why := fmt.Sprintf("expired after %.0f minutes", rollLifetime.Minutes())
				return open, rollConflict(input, "roll-expired", why)
			}
			return open, nil
		}
		old, err := recordAt(ctx, c.service.store, t.campaign, t.id, version)
		if err != nil {
			return openRoll{}, err
		}
		isOwnRoll := old != nil && old.Kind == KindRoll && old.Actor.ID == c.Member.ID && len(old.Rolls) == 1
		if isOwnRoll && rollKey(old, old.Rolls[0].Input) == key {
			return openRoll{}, rollConflict(input, "roll-gone", "has been spent or cancelled")
		}
	}
	return openRoll{}, BadInput(input,
		"You made no roll %s for the input %s of this element's action.", rulebook.Quote(id), input)
}

// RollTray rolls any dice for the table, or for those that the caller's setting names.
func (c *Caller) RollTray(ctx context.Context, expression string) (dice.Roll, error) {
	if err := c.mustBeMember(); err != nil {
		return dice.Roll{}, err
	}
	return write(ctx, c, func(ch *change) (roll dice.Roll, err error) {
		roll, err = runRules(ctx, c, func() (dice.Roll, error) {
			expr, err := dice.ParseTyped(expression)
			if err != nil {
				return dice.Roll{}, BadInput("dice", "These dice cannot be rolled: %v", err)
			}
			return expr.Roll(c.service.options.Dice)
		})
		if err != nil {
			return roll, err
		}
		r := &record{Kind: KindTray, Entry: ledger.Entry{Rolls: []ledger.Roll{{Dice: roll}}}}
		r.Audience, r.Whisper = c.chosenAudience(group{everyMember})
		ch.append(r)
		return roll, nil
	})
}
