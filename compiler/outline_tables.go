package compiler

import (
	"path"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
)

// addTables notes what each table needs and what needs it. A table's files also belong to the Frameworks that read it.
func (o *Outline) addTables(r *Result) {
	for _, file := range r.build.program.Files {
		for _, id := range quotedTables(r.Model, file.Source.Text) {
			for _, owner := range o.Owners[file.Source.Path] {
				o.need(owner, Unit{id, true})
			}
		}
	}
	for _, f := range r.Model.Frameworks {
		for _, input := range allInputs(f).All() {
			if from := input.OptionsFrom; from != nil && from.Table != "" {
				o.need(Unit{ID: f.ID}, Unit{from.Table, true})
			}
		}
	}
	for _, t := range r.Model.Tables {
		for _, column := range t.Columns.All() {
			if column.Table != "" {
				o.need(Unit{t.ID, true}, Unit{column.Table, true})
			} else if column.Presets != "" {
				o.need(Unit{t.ID, true}, Unit{ID: column.Presets})
			}
		}
	}
	readers := map[Unit][]Unit{}
	for unit, needs := range o.Needs {
		for _, needed := range needs {
			readers[needed] = append(readers[needed], unit)
		}
	}
	for _, reader := range r.build.tableFiles {
		table := Unit{reader.file.ID + reader.file.Extends, true} // a file has one of the two
		o.own(table, "tables", reader.doc.Path)
		o.Owners[reader.doc.Path] = append(o.Owners[reader.doc.Path], readers[table]...)
		if reader.file.Source != "" {
			rows := path.Clean(reader.file.Source)
			o.Owners[rows] = append(o.Owners[rows], o.Owners[reader.doc.Path]...)
		}
	}
}

// quotedTables lists the tables whose ids follow a quote in a rule file.
// Where a rule puts an id together, the table is missed, and [Outline.Misleads] notices.
func quotedTables(model *rulebook.Rulebook, text string) (ids []string) {
	for len(model.Tables) > 0 {
		quote := strings.IndexAny(text, "\"'`")
		if quote < 0 {
			break
		}
		rest := strings.TrimLeftFunc(text[quote+1:], rulebook.InID)
		if id := text[quote+1 : len(text)-len(rest)]; model.Table(id) != nil {
			ids = append(ids, id)
		}
		text = rest
	}
	return ids
}
