package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/dice"
)

const diceGoal = 10

func diceSuite(b *bench) error {
	if err := diceRolls(b); err != nil {
		return err
	}
	if err := diceCommands(b); err != nil {
		return err
	}
	return diceOdds(b)
}

// diceCommands times whole processes, as a person at a terminal waits for them.
func diceCommands(b *bench) error {
	run := func(name string, args ...string) func() *exec.Cmd {
		return func() *exec.Cmd { return exec.Command(name, args...) }
	}
	for _, text := range []string{"4d6kh3", "999d6"} {
		costs, err := race(11, run(b.fabledc, "roll", text), run("node", "peers/roll.js", text))
		if err != nil {
			return err
		}
		b.faster(fmt.Sprintf("`roll %s`", text), "command", costs[0].time, "Node with rpg-dice-roller", costs[1].time, diceGoal)
	}
	folder := os.Getenv("ICEPOOL")
	if folder == "" {
		return nil
	}
	for _, c := range [][2]string{{"4d6kh3", "d(6).highest(4, 3)"}, {"100d20", "100 @ d(20)"}} {
		costs, err := race(5, run(b.fabledc, "odds", c[0]), func() *exec.Cmd { return icepool(folder, "-c", "from icepool import d; print("+c[1]+")") })
		if err != nil {
			return err
		}
		b.faster(fmt.Sprintf("`odds %s`", c[0]), "command", costs[0].time, "Python with icepool", costs[1].time, diceGoal)
	}
	return nil
}

func icepool(folder string, args ...string) *exec.Cmd {
	cmd := exec.Command("python3", args...)
	cmd.Env = append(os.Environ(), "PYTHONPATH="+filepath.Join(folder, "src")+string(os.PathListSeparator)+folder)
	return cmd
}

// diceRolls gives both sides a fast generator that is not cryptographic, which
// is the peer's default, and then each side's cryptographic one.
func diceRolls(b *bench) error {
	for _, c := range []struct {
		generator string
		source    dice.Source
		texts     []string
	}{
		{"fast", dice.Seeded(1), []string{"1d20+5", "4d6kh3", "10d6!", "8d10>=8f=1", "{2d6,1d12}kh1", "200d20kh100", "999d6"}},
		{"cryptographic", dice.Crypto(), []string{"4d6kh3", "999d6"}},
	} {
		var theirs []float64
		if err := node(&theirs, "dice.js", append([]string{c.generator}, c.texts...)...); err != nil {
			return err
		}
		for i, text := range c.texts {
			ours, err := perCall(func() error {
				expr, err := dice.Parse(text)
				if err == nil {
					_, err = expr.Roll(c.source)
				}
				return err
			})
			if err != nil {
				return err
			}
			b.faster(fmt.Sprintf("parse and roll `%s`, %s generator", text, c.generator), "Go API", ours, "rpg-dice-roller", time.Duration(theirs[i]), diceGoal)
		}
	}
	return nil
}

func diceOdds(b *bench) error {
	const depth = 4
	for _, c := range []struct {
		text, python string
		stated       time.Duration // icepool's time on another machine, if one was recorded
	}{
		{"3d6", "3 @ d(6)", 0},
		{"4d6kh3", "d(6).highest(4, 3)", 0},
		{"100d6", "100 @ d(6)", 86 * time.Millisecond},
		{"100d20", "100 @ d(20)", 663 * time.Millisecond},
		{"20d20kh10", "d(20).highest(20, 10)", 34 * time.Millisecond},
		{"50d10kh25", "d(10).highest(50, 25)", 78 * time.Millisecond},
		{"10d10!!kh5", fmt.Sprintf("d(10).explode(depth=%d).highest(10, 5)", depth), 36 * time.Millisecond},
	} {
		var odds []*dice.Odds
		ours, err := perCall(func() error {
			expr, err := dice.Parse(c.text)
			if err == nil {
				odds, err = dice.OddsOf(depth, expr)
			}
			return err
		})
		if err != nil {
			return err
		}
		peer, theirs := "icepool (stated baseline, not run here)", c.stated
		if folder := os.Getenv("ICEPOOL"); folder != "" {
			peer = "icepool"
			if theirs, err = timeIcepool(folder, c.python, odds[0]); err != nil {
				return err
			}
		}
		if theirs > 0 {
			b.faster(fmt.Sprintf("exact odds of `%s`, depth %d", c.text, depth), "Go API", ours, peer, theirs, diceGoal)
		}
	}
	return nil
}

// timeIcepool also checks that icepool answered the same question.
func timeIcepool(folder, python string, ours *dice.Odds) (time.Duration, error) {
	out, err := output(icepool(folder, "peers/dice_odds.py", python))
	if err != nil {
		return 0, err
	}
	var result struct {
		Nanoseconds int64  `json:"nanoseconds"`
		Mean        string `json:"mean"`
	}
	if err := json.Unmarshal(out, &result); err != nil {
		return 0, err
	}
	if mean := ours.Mean().RatString(); mean != result.Mean {
		return 0, fmt.Errorf("the mean of %s is %s, but icepool gives %s", ours.Expr, mean, result.Mean)
	}
	return time.Duration(result.Nanoseconds), nil
}
