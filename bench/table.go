package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"fabled.example/fabledc/internal/rulebook"
)

const tableRows = 50_000

func tableSuite(b *bench) error {
	var dirs []string
	for _, rows := range []int{1, tableRows, 10 * tableRows} {
		dir, err := b.tableProject(rows)
		if err != nil {
			return err
		}
		dirs = append(dirs, dir)
	}
	costs, err := race(5, b.build(dirs[0]), b.build(dirs[1]), b.build(dirs[2]))
	if err != nil {
		return err
	}
	peer, err := timeCSVParse(filepath.Join(dirs[1], "tables", "loot.csv"))
	if err != nil {
		return err
	}
	b.faster("what a 50,000-row CSV table adds to a build", "command", costs[1].time-costs[0].time, "csv-parse, parsing only", peer, 1)
	b.within("build, 500,000-row table", "command", costs[2].time, "a tenth as many", costs[1].time, 12)
	b.withinMemory("build, 500,000-row table: peak memory", "command", costs[2].bytes, "a tenth as many", costs[1].bytes, 12)
	return tableLookUps(b, dirs[1])
}

func lootName(row int) string { return fmt.Sprintf("Moon blade %d", row) }

func (b *bench) tableProject(rows int) (string, error) {
	var csv strings.Builder
	csv.WriteString("name,roll,damage,weight,magic,note\n")
	for i := range rows {
		fmt.Fprintf(&csv, "%s,%d-%d,%dd%d+%d,%d.%d,%s,\"Old, %d gp\"\n",
			lootName(i), 3*i+1, 3*i+3, i%4+1, i%5*2+4, i%7, i%40, i%10, []string{"TRUE", "FALSE"}[i%2], i%900)
	}
	return b.writeFiles(fmt.Sprint("table", rows), map[string]string{
		"manifest/project.json": manifest,
		"schemas/hero.json":     `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts"}`,
		"rules/hero.ts":         `export function construct(): { name: string } { return { name: "Ash" }; }`,
		"scenarios/hero.json":   `{"expect": {"name": "Ash"}}`,
		"tables/loot.csv":       csv.String(),
		"tables/loot.json": `{"id": "loot", "key": "name", "source": "tables/loot.csv", "columns":
			{"name": "string", "roll": "range", "damage": "dice", "weight": "number", "magic": "boolean", "note": "string?"}}`,
	})
}

func timeCSVParse(file string) (time.Duration, error) {
	var times []time.Duration
	for range 5 {
		var result struct {
			Nanoseconds int64 `json:"nanoseconds"`
			Rows        int   `json:"rows"`
		}
		if err := node(&result, "table.js", file); err != nil {
			return 0, err
		}
		if result.Rows != tableRows {
			return 0, fmt.Errorf("csv-parse read %d rows", result.Rows)
		}
		times = append(times, time.Duration(result.Nanoseconds))
	}
	return quantile(times, 0.5), nil
}

// tableLookUps asks a short and a long table for 500 keys, spread over each.
func tableLookUps(b *bench, dir string) error {
	const asked = 500
	book, err := load(dir)
	if err != nil {
		return err
	}
	loot := book.Model().Table("loot")
	for column, keyOf := range []func(row int) any{
		func(row int) any { return lootName(row) },
		func(row int) any { return float64(3*row + 2) },
	} {
		var times []time.Duration
		for _, rows := range []int{asked, tableRows} {
			t := &rulebook.Table{ID: loot.ID, Key: loot.Columns[column].Key, Columns: loot.Columns, Rows: loot.Rows[:rows]}
			keys := make([]any, asked)
			for i := range keys {
				keys[i] = keyOf(i * rows / asked)
			}
			t.Find(keys[0]) // builds the index, as loading a bundle does
			took, err := perCall(func() error {
				for i, key := range keys {
					if t.Find(key) != i*rows/asked {
						return fmt.Errorf("the key %v gave the wrong row", key)
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			times = append(times, took/asked)
		}
		b.within("look-up by "+string(loot.Columns[column].Value)+" key, 50,000 rows", "Go API", times[1], "500 rows", times[0], 2)
	}
	return nil
}
