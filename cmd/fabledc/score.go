package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/score"
)

var scoreCommand = command{
	name:    "score",
	summary: "Check score games, and add up their sheets",
	verbs: []command{
		{
			name:      "check",
			arguments: "FILE...",
			summary:   "Check the definitions of score games",
			run:       checkScoreGames,
		},
		scoreTallyCommand,
		{
			name:    "schema",
			summary: "Print the JSON Schema of a definition, for editors",
			help:    "Save it, and name the file under \"$schema\" in a definition:\n\n  fabledc score schema > score.schema.json",
			run: func(out *console, _ []string) error {
				return out.printf("%s", editor.Schema[score.Definition]("Score game"))
			},
		},
	},
}

func readScoreGame(name string, diags *diag.List) *score.Definition {
	f := source.ReadFile(name, diags)
	if f == nil {
		return nil
	}
	definition, found := score.Parse(f.Path, []byte(f.Text))
	*diags = append(*diags, found...)
	return definition
}

func checkScoreGames(out *console, names []string) error {
	var diags diag.List
	for _, name := range names {
		if definition := readScoreGame(name, &diags); definition != nil {
			fmt.Fprintln(out.stdout, diag.Printable(fmt.Sprintf("%s: %s is ready to play.", name, definition.Name)))
		}
	}
	return out.report(diags)
}

var scoreTallyCommand = command{
	name:      "tally",
	arguments: "FILE SHEET",
	summary:   "Show a game's running totals and standings",
	help: `FILE is the game's definition. SHEET is CSV, with a column for each player and a row
for each round (or each category, named in the first column), or it is JSON:

  {"players": ["Ana", "Bo"], "options": {}, "rounds": [[12, 7], [3, 20]]}`,
	define: func(flags *pflag.FlagSet) runner {
		options := flags.StringArray("option", nil, "set one of the game's options, as `ID=VALUE`; may be repeated")
		format := choiceFlag(flags, "format", "how to print the result", "text", "json")
		mark := flags.String("decimal", "", "the CSV's decimal `MARK`, . or , where a score such as 1.500 leaves it open")
		return func(out *console, args []string) error {
			if *mark != "" && !source.DecimalMark(*mark).Valid() {
				return usagef(`--decimal takes "." or ",", not %q.`, *mark)
			}
			definition, game, err := readScoreSheet(out, args[0], args[1], *options, *mark)
			if err != nil {
				return err
			}
			tally, err := definition.Tally(game)
			if err != nil {
				return err
			}
			if *format == "json" {
				return json.MarshalEncode(jsontext.NewEncoder(out.stdout), tally)
			}
			w := bufio.NewWriter(out.stdout)
			printTally(w, definition, game, tally)
			return w.Flush()
		}
	},
}

func readScoreSheet(out *console, file, sheet string, options []string, mark string) (*score.Definition, *score.Game, error) {
	var diags diag.List
	definition, f := readScoreGame(file, &diags), source.ReadFile(sheet, &diags)
	if definition == nil || f == nil {
		return nil, nil, out.report(diags)
	}
	settings := score.Settings{}
	for _, option := range options {
		id, text, ok := strings.Cut(option, "=")
		if !ok {
			return nil, nil, usagef("--option takes ID=VALUE, not %q.", option)
		}
		var err error
		if settings[id], err = definition.ParseOption(id, text); err != nil {
			return nil, nil, usageError{err}
		}
	}
	game, found := definition.ReadSheetWith(f.Path, []byte(f.Text), settings, mark)
	return definition, game, out.report(append(diags, found...))
}

func printTally(w io.Writer, definition *score.Definition, game *score.Game, tally *score.Tally) {
	state := "in play"
	if tally.Finished {
		state = "finished"
	}
	if target, ok := definition.TargetScore(game.Options); ok {
		state += ", target " + target.String()
	}
	fmt.Fprintf(w, "%s: %s\n\n", diag.Printable(definition.Name), state)

	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "Round")
	for _, player := range game.Players {
		fmt.Fprint(table, "\t", diag.Printable(player))
	}
	for round, steps := range tally.Steps {
		fmt.Fprint(table, "\n", round+1)
		for _, step := range steps {
			fmt.Fprint(table, "\t", showStep(step))
		}
	}
	fmt.Fprint(table, "\n\nRank\tPlayer\tTotal\n")
	for _, standing := range tally.Standings {
		fmt.Fprintf(table, "%d\t%s\t%s\n", standing.Rank, diag.Printable(standing.Player), standing.Total)
	}
	table.Flush()
}

// showStep gives the running total, then the round's own score.
func showStep(step score.Step) string {
	change := step.Score.String()
	if change[0] != '-' {
		change = "+" + change
	}
	if step.Reset {
		change += ", reset"
	}
	return step.Total.String() + " (" + change + ")"
}
