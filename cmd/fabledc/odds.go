package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/chart"
	"fabled.example/fabledc/dice"
)

var oddsCommand = command{
	name:      "odds",
	arguments: "EXPRESSION...",
	summary:   "Show the exact odds of dice, side by side",
	help: `Each argument is one expression. Quote it if it holds spaces or any of ! < > * ( { [.

  fabledc odds 3d6 4d6kh3
  fabledc odds 1d20 2d20kh1 2d20kl1 --svg advantage.svg
  fabledc odds '5d10!!kh3' --depth 4 --format json`,
	prepare: shieldNegatives,
	define: func(flags *pflag.FlagSet) runner {
		depth := flags.Int("depth", dice.MaxDepth, "let a die explode at most `N` times")
		svg := flags.String("svg", "", "also draw a chart in `FILE`")
		format := choiceFlag(flags, "format", "how to print the odds", "text", "json")
		return func(out *console, args []string) error {
			all, err := computeOdds(out, args, *depth)
			if err != nil {
				return err
			}
			if flags.Changed("svg") {
				if err := os.WriteFile(*svg, []byte(chart.SVG(chart.OfOdds(all...)...)), 0o644); err != nil {
					return fmt.Errorf("cannot write the chart: %w", err)
				}
			}
			if *format == "json" {
				return printOddsJSON(out.stdout, all)
			}
			return out.printf("%s", chart.Histogram(chart.OfOdds(all...)...))
		}
	},
}

func computeOdds(out *console, args []string, depth int) ([]*dice.Odds, error) {
	if depth < 0 || depth > dice.MaxDepth {
		return nil, usagef("--depth is from 0 to %d.", dice.MaxDepth)
	}
	exprs := make([]*dice.Expr, len(args))
	for i, text := range args {
		if len(args) > 1 && len(text) == 1 && strings.Contains("+-*/", text) {
			return nil, usagef("each argument is an expression of its own; quote one that has spaces, as in '2d6 %s 1'.", text)
		}
		var err error
		if exprs[i], err = out.parseDice(text); err != nil {
			return nil, err
		}
	}
	return dice.OddsOf(depth, exprs...)
}

// printOddsJSON streams its lines, since one can run to hundreds of megabytes.
func printOddsJSON(w io.Writer, all []*dice.Odds) error {
	out := bufio.NewWriter(w)
	for _, odds := range all {
		expr, err := jsontext.AppendQuote(nil, odds.Expr)
		if err != nil {
			return err
		}
		least, most := odds.Outcomes[0].Total, odds.Outcomes[len(odds.Outcomes)-1].Total
		fmt.Fprintf(out, `{"expr":%s,"min":%d,"max":%d,"mean":"%s","denominator":"%d","counts":{`,
			expr, least, most, odds.Mean().RatString(), odds.Denominator)
		separator := ""
		for _, outcome := range odds.Outcomes {
			fmt.Fprintf(out, `%s"%d":"%s"`, separator, outcome.Total, outcome.Count.String())
			separator = ","
		}
		fmt.Fprintln(out, "}}")
	}
	return out.Flush()
}
