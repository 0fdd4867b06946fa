package main

import (
	"errors"
	"fmt"
	"os/exec"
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
	peer, err := timeReader("table.js", filepath.Join(dirs[1], "tables", "loot.csv"))
	if err != nil {
		return err
	}
	b.faster("what a 50,000-row CSV table adds to a build", "command", costs[1].time-costs[0].time, "csv-parse, parsing only", peer, 1)
	b.within("build, 500,000-row table", "command", costs[2].time, "a tenth as many", costs[1].time, 12)
	b.withinMemory("build, 500,000-row table: peak memory", "command", costs[2].bytes, "a tenth as many", costs[1].bytes, 12)
	return errors.Join(tableLookUps(b, dirs[1]), workbookCost(b, dirs[0], dirs[1]), typedColumnsCost(b, dirs[0]))
}

// workbookCost saves the long table as a workbook, and times what that adds to the build of an empty one.
func workbookCost(b *bench, empty, long string) error {
	dir, err := b.writeFiles("workbook", tableFiles("tables/loot.xlsx", lootColumns))
	if err != nil {
		return err
	}
	file := filepath.Join(dir, "tables", "loot.xlsx")
	if err := node(&struct{}{}, "workbook.js", file, filepath.Join(long, "tables", "loot.csv")); err != nil {
		return err
	}
	costs, err := race(5, b.build(empty), b.build(dir))
	if err != nil {
		return err
	}
	peer, err := timeReader("workbook.js", file)
	b.faster("what a 50,000-row workbook adds to a build", "command", costs[1].time-costs[0].time, "exceljs, reading only", peer, 2)
	return err
}

// typedColumnsCost reads the same file with three of its columns as text, and then typed.
func typedColumnsCost(b *bench, empty string) error {
	var csv strings.Builder
	csv.WriteString("name,roll,damage,weight,magic,note,kind,curse,tags\n")
	for i := range tableRows {
		fmt.Fprintf(&csv, "%s,%s,Curse %d,%s\n", lootRow(i), []string{"fire", "Cold", "acid"}[i%3], i%100, []string{"", "old", "old; rare"}[i%3])
	}
	curses := "name\n"
	for i := range 100 {
		curses += fmt.Sprintln("Curse", i)
	}
	builds := []func() *exec.Cmd{b.build(empty)}
	for i, columns := range []string{
		`"kind": "string", "curse": "string", "tags": "string?"`,
		`"kind": {"oneOf": ["fire", "cold", "acid"]}, "curse": {"table": "curses"}, "tags": {"oneOf": ["old", "rare"], "list": true}`,
	} {
		files := tableFiles("tables/loot.csv", lootColumns+", "+columns)
		files["tables/loot.csv"], files["tables/curses.csv"] = csv.String(), curses
		files["tables/curses.json"] = `{"id": "curses", "key": "name", "columns": {"name": "string"}, "source": "tables/curses.csv"}`
		dir, err := b.writeFiles(fmt.Sprint("typed", i), files)
		if err != nil {
			return err
		}
		builds = append(builds, b.build(dir))
	}
	costs, err := race(15, builds...)
	if err != nil {
		return err
	}
	plain, typed := costs[1].time-costs[0].time, costs[2].time-costs[0].time
	b.within("a 50,000-row table with three of nine columns typed", "command", typed, "those as text", plain, 1.2)
	return nil
}

func lootName(row int) string { return fmt.Sprintf("Moon blade %d", row) }

const lootColumns = `"name": "string", "roll": "range", "damage": "dice", "weight": "number", "magic": "boolean", "note": "string?"`

func lootRow(i int) string {
	return fmt.Sprintf(`%s,%d-%d,%dd%d+%d,%d.%d,%s,"Old, %d gp"`,
		lootName(i), 3*i+1, 3*i+3, i%4+1, i%5*2+4, i%7, i%40, i%10, []string{"TRUE", "FALSE"}[i%2], i%900)
}

// tableFiles are those of a rulebook with one table, all but its source.
func tableFiles(source, columns string) map[string]string {
	return map[string]string{
		"manifest/project.json": manifest,
		"schemas/hero.json":     `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts"}`,
		"rules/hero.ts":         `export function construct(): { name: string } { return { name: "Ash" }; }`,
		"scenarios/hero.json":   `{"expect": {"name": "Ash"}}`,
		"tables/loot.json":      fmt.Sprintf(`{"id": "loot", "key": "name", "source": %q, "columns": {%s}}`, source, columns),
	}
}

func (b *bench) tableProject(rows int) (string, error) {
	var csv strings.Builder
	csv.WriteString("name,roll,damage,weight,magic,note\n")
	for i := range rows {
		fmt.Fprintln(&csv, lootRow(i))
	}
	files := tableFiles("tables/loot.csv", lootColumns)
	files["tables/loot.csv"] = csv.String()
	return b.writeFiles(fmt.Sprint("table", rows), files)
}

// timeReader runs a peer that reads a file, and says how long that took.
func timeReader(script, file string) (time.Duration, error) {
	var times []time.Duration
	for range 5 {
		var result struct {
			Nanoseconds int64 `json:"nanoseconds"`
			Rows        int   `json:"rows"`
		}
		if err := node(&result, script, file); err != nil {
			return 0, err
		}
		if result.Rows != tableRows {
			return 0, fmt.Errorf("%s read %d rows", script, result.Rows)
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
		b.within("look-up by "+loot.Columns[column].Value.Name+" key, 50,000 rows", "Go API", times[1], "500 rows", times[0], 2)
	}
	return nil
}
