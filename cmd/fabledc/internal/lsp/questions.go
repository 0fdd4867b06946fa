package lsp

import (
	"errors"
	"fmt"

	"fabled.example/fabledc/cmd/fabledc/internal/names"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/diag"
)

// The methods that ask about the name at the cursor.
const (
	completion    = "textDocument/completion"
	hover         = "textDocument/hover"
	definition    = "textDocument/definition"
	references    = "textDocument/references"
	prepareRename = "textDocument/prepareRename"
	rename        = "textDocument/rename"
)

// A question is the part of a job that asks about a name.
type question struct {
	Method  string
	Path    string
	Params  params
	Outline struct{ Frameworks, Tables []string }
}

// An answer has what the question's method asks for.
type answer struct {
	At      diag.Place
	Text    string
	Places  []diag.Place
	Choices []names.Choice
	Edits   []names.Edit
	Refusal string
}

// ask has a worker answer a question, while the server reads on.
func (s *server) ask(m message, p params) {
	name := realPath(pathOf(p.TextDocument.URI))
	doc := s.documents[name]
	if doc == nil {
		s.answer(m.ID, nil, nil)
		return
	}
	project := doc.project
	j := project.job()
	j.Question = &question{Method: m.Method, Path: project.shown(name), Params: p}
	needsAll := m.Method == references || m.Method == rename
	if !needsAll && project.outline != nil {
		j.Only, _ = project.outline.Around([]string{j.Question.Path})
		j.Question.Outline.Frameworks, j.Question.Outline.Tables = project.outline.Frameworks, project.outline.Tables
	}
	outdated := project.outdated
	s.busy.Go(func() {
		var a answer
		err := s.asked.Do(s.ctx, j, outdated, func(r reply) { a = r.Answer })
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case errors.Is(err, worker.ErrOutdated), m.Method == rename && outdated != project.outdated:
			s.answer(m.ID, nil, &failure{codeContentModified, "A file changed meanwhile. Ask again."})
		case err != nil:
			s.answer(m.ID, nil, fmt.Errorf("There is no answer, as %w.", cause(err)))
		case a.Refusal != "":
			s.answer(m.ID, nil, errors.New(a.Refusal))
		default:
			s.answer(m.ID, project.result(m.Method, a), nil)
		}
	})
}

// answer is the worker's side of ask.
func (j job) answer() (a answer, err error) {
	q := j.Question
	project, err := j.open()
	if err != nil {
		return a, err
	}
	file := project.Read(q.Path, maxMessage, new(diag.List))
	if file == nil {
		return a, nil
	}
	line := q.Params.Position.Line + 1
	cursor := file.PlaceAt(line, file.ColumnOf(line, q.Params.Position.Character+1))
	w := names.Workspace{Open: j.open, Frameworks: q.Outline.Frameworks, Tables: q.Outline.Tables}
	switch q.Method {
	case completion:
		a.At, a.Choices, err = w.Complete(cursor)
	case hover:
		a.At, a.Text = describeDice(cursor)
		if a.Text == "" {
			a.At, a.Text, err = w.Describe(cursor)
		}
	case definition:
		a.Places, err = w.Definitions(cursor)
	case references:
		a.Places, err = w.References(cursor, q.Params.Context.IncludeDeclaration)
	case prepareRename:
		a.At, _, err = w.Describe(cursor)
	case rename:
		a.Edits, a.Text, err = w.Rename(cursor, q.Params.NewName)
		if err != nil {
			return answer{Refusal: err.Error()}, nil
		}
	}
	return a, err
}

// result puts an answer in the protocol's form.
func (p *project) result(method string, a answer) any {
	switch {
	case method == completion:
		return completionItems(a)
	case method == definition, method == references:
		var locations []location
		for _, at := range a.Places {
			locations = append(locations, p.locate(at))
		}
		return locations
	case method == rename:
		return p.renamed(a)
	case a.At.Path == "":
		return nil
	case method == hover:
		return object{"range": rangeOf(a.At), "contents": object{"kind": "markdown", "value": codeBlock(a.Text)}}
	}
	return rangeOf(a.At)
}

func completionItems(a answer) (items []object) {
	kinds := map[names.Kind]int{
		names.Field: itemField, names.Action: itemFunction, names.Table: itemStruct,
		names.Framework: itemClass, names.Value: itemValue,
	}
	for _, c := range a.Choices {
		items = append(items, object{
			"label": c.Name, "kind": kinds[c.Kind], "detail": c.Detail, "textEdit": textEdit{rangeOf(a.At), c.Name},
		})
	}
	return items
}

func (p *project) renamed(a answer) workspaceEdit {
	changes := map[string][]textEdit{}
	for _, e := range a.Edits {
		uri := p.uri(e.At.Path)
		changes[uri] = append(changes[uri], textEdit{rangeOf(e.At), e.Text})
	}
	if a.Text != "" {
		p.tell(messageInfo, a.Text)
	}
	return workspaceEdit{changes}
}
