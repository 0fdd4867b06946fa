package scenario

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	maxRounds       = 10_000    // of one repeat
	maxNestedRounds = 1_000_000 // of a repeat, times those of the repeats around it
)

// steps checks a list of steps, which may be taken so many times.
func (c *checker) steps(outer *Position, steps []Step, rounds int) {
	for i := 0; i < len(steps) && !c.full(); i++ {
		at, step := Position{Step: i + 1, Outer: outer}, &steps[i]
		switch {
		case step.Remove != "" || step.Restore != "":
			c.removal(at, step)
		case step.Repeat != nil || step.Until != nil || step.Steps != nil:
			c.repeat(at, step, rounds)
		case step.Action != "":
			c.outcome(at, step)
			c.actor(at, step)
		case (step.actionKey() != "" || step.Expect == nil) && !c.hasReadError(at):
			c.diags.Errorf(source.CodeMissingKey, c.at(at), `This step has no "action".`).
				Advise(`Name the action to take. Only a step that holds "expect" alone needs none.`)
		}
		c.values(at, "expect", step.Expect)
	}
}

// actionKey names a key of the step that only an action can have, or gives "".
func (s *Step) actionKey() string {
	keys := []string{"action", "on", "inputs", "dice", "draws", "refused", "optional", "log", "gmLog"}
	has := []bool{
		s.Action != "", s.On != "", s.Inputs != nil, s.Dice != nil, s.Draws != nil,
		s.Refused != nil, s.Optional, s.Log != nil, s.GMLog != nil,
	}
	if i := slices.Index(has, true); i >= 0 {
		return keys[i]
	}
	return ""
}

func (c *checker) repeat(at Position, step *Step, rounds int) {
	switch key := step.actionKey(); {
	case c.hasReadError(at, "repeat") || c.hasReadError(at, "steps"):
	case key != "":
		c.diags.Errorf(codeBadScenario, c.keyAt(at, key), "A step that repeats has no %q of its own.", key).
			Advise(`Put the action in a step inside it: { "repeat": 3, "steps": [{ "action": … }] }.`)
	case step.Repeat == nil:
		c.diags.Errorf(source.CodeMissingKey, c.at(at), `This step has no "repeat".`).
			Advise(`Say how many rounds its "steps" may take at most.`)
	case len(step.Steps) == 0:
		c.diags.Errorf(source.CodeMissingKey, c.at(at), `This step has no "steps" to repeat.`).
			Advise(`List them inside it: { "repeat": 3, "steps": [{ "action": … }] }.`)
	case *step.Repeat < 1 || *step.Repeat > maxRounds:
		c.diags.Errorf(codeBadScenario, c.at(at, "repeat"), `"repeat" must be from 1 to %d, not %d.`, maxRounds, *step.Repeat)
	case rounds**step.Repeat > maxNestedRounds:
		c.diags.Errorf(codeBadScenario, c.at(at, "repeat"),
			"With the repeats around it, this one has %d rounds, and the limit is %d.", rounds**step.Repeat, maxNestedRounds).
			Advise("Lower one of them.")
	default:
		rounds *= *step.Repeat
	}
	c.values(at, "until", step.Until)
	c.steps(&at, step.Steps, rounds)
}

func (c *checker) removal(at Position, step *Step) {
	key, path := "remove", step.Remove
	if path == "" {
		key, path = "restore", step.Restore
	}
	repeats := step.Repeat != nil || step.Until != nil || step.Steps != nil
	if step.actionKey() != "" || repeats || step.Remove != "" && step.Restore != "" {
		c.diags.Errorf(codeBadScenario, c.keyAt(at, key), `A step with %q holds nothing else but "expect".`, key).
			Advise("Give it a step of its own.")
		return
	}
	target := c.element(path, c.names, at, key)
	_, rest := SplitPath(path)
	if len(target.Frameworks) > 0 && rest != "" && (key == "restore" || !c.endsInRefs(path)) {
		c.diags.Errorf(codeBadScenario, c.at(at, key), "%q needs a whole sheet.", key).
			Advise("Give its @name.")
	}
}

// outcome refuses keys that contradict a step's "refused".
func (c *checker) outcome(at Position, step *Step) {
	if step.Refused == nil {
		return
	}
	logs := []*string{step.Log, step.GMLog}
	for i, key := range []string{"log", "gmLog"} {
		if logs[i] != nil && *logs[i] != "" {
			c.diags.Errorf(codeBadScenario, c.keyAt(at, key), "A refused action writes nothing in the log.").
				Advise(`Keep "refused" or %q.`, key)
		}
	}
	if step.Optional {
		c.diags.Errorf(codeBadScenario, c.keyAt(at, "optional"), "A step that must be refused cannot be optional.").
			Advise(`Keep "refused" or "optional".`)
	}
}

func (c *checker) actor(at Position, step *Step) {
	if !c.hasReadError(at, "on") {
		c.action(at, step, c.element(step.On, nil, at, "on").Frameworks)
	}
}

// action passes a step that suits any of the Frameworks that its element could have.
func (c *checker) action(at Position, step *Step, possible []*rulebook.Framework) {
	start := len(*c.diags)
	kept := start // where the mistakes end that the first Framework with the action brought
	for _, f := range possible {
		a := f.Action(step.Action)
		if a == nil && !f.Partial {
			continue
		}
		if !f.Partial {
			for _, m := range c.misfits(at, a.Inputs, c.withElements(at, step, a)) {
				*c.diags = append(*c.diags, c.misfit(at, m))
			}
		}
		if len(*c.diags) == kept {
			*c.diags = (*c.diags)[:start]
			return
		}
		if kept == start {
			kept = len(*c.diags)
		}
		*c.diags = (*c.diags)[:kept]
	}
	if kept == start && len(possible) > 0 {
		c.unknownAction(at, step, possible)
	}
}

func (c *checker) unknownAction(at Position, step *Step, possible []*rulebook.Framework) {
	var names, actions []string
	for _, f := range possible {
		names = append(names, f.ID)
		actions = append(actions, f.ActionIDs()...)
	}
	d := c.diags.Errorf(rulebook.CodeUnknownAction, c.at(at, "action"),
		"The Framework %s has no action %q.", strings.Join(names, " or "), step.Action)
	hasAction := func(path string) bool {
		other, _ := c.resolve(path)
		return slices.ContainsFunc(other.Frameworks, func(f *rulebook.Framework) bool { return f.Action(step.Action) != nil })
	}
	children := childPaths(step.On, possible[0])
	if i := slices.IndexFunc(children, hasAction); i >= 0 {
		d.Advise(`A child has that action. Say which element takes it, as in "on": %q.`, children[i])
	} else if i := slices.IndexFunc(c.names, hasAction); i >= 0 && step.On == "" {
		d.Advise(`Another sheet has that action. Say which one takes it, as in "on": %q.`, c.names[i])
	} else {
		suggest(d, step.Action, "actions", actions)
	}
}
