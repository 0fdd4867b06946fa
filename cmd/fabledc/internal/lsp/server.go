// Package lsp is the language server. It keeps an editor's unsaved texts, and has child
// processes compile them, so that no compile can hang or crash the server itself.
package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/internal/source"
)

// patience is how long a job may run before a newer edit ends it. A shorter one is left to finish.
const patience = 3 * time.Second

// Options are what a server needs from its program.
type Options struct {
	Version string
	With    []string         // the folders of projects that each project is built with
	Home    string           // the project of the working directory, if any, which those of With are built with in turn
	Worker  func() *exec.Cmd // a process that calls [Work]; the server sets its standard input and output
}

type server struct {
	*connection
	Options
	ctx  context.Context
	busy sync.WaitGroup

	// Each has a process of its own, so that neither an edit nor a question waits for a whole check.
	near, whole, asked worker.Worker[job, reply]

	mu        sync.Mutex           // guards these, and the projects' state
	documents map[string]*document // by their real paths
	projects  map[string]*project  // by their real folders
}

// A document is a file that the editor has open.
type document struct {
	uri     string
	text    string
	project *project
}

// Serve answers an editor until it says to exit or its input ends. It leaves no child behind.
func Serve(in io.Reader, out io.Writer, options Options) error {
	ctx, stop := context.WithCancel(context.Background())
	s := &server{
		connection: &connection{in: bufio.NewReader(in), out: out}, Options: options, ctx: ctx,
		documents: map[string]*document{}, projects: map[string]*project{},
	}
	s.With = nil
	for _, dir := range options.With {
		abs, _ := filepath.Abs(dir) // the folder is there, so the working one is
		s.With = append(s.With, realPath(abs))
	}
	for _, w := range []*worker.Worker[job, reply]{&s.near, &s.whole, &s.asked} {
		w.Child, w.Grace = options.Worker, patience
		defer w.Stop()
	}
	defer s.busy.Wait()
	defer stop()
	for shutDown := false; ; {
		m, err := s.next()
		switch {
		case errors.Is(err, io.EOF), m.Method == "exit" && shutDown:
			return nil
		case err != nil:
			return err
		case m.Method == "exit":
			return errors.New("the editor said to exit without a shutdown")
		}
		shutDown = shutDown || m.Method == "shutdown"
		s.handle(m)
	}
}

func (s *server) handle(m message) {
	var p params
	var err error
	if len(m.Params) > 0 {
		err = decode(m.Params, &p)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case len(m.ID) == 0 && err == nil:
		s.hear(m.Method, p)
	case len(m.ID) == 0:
	case err != nil:
		s.answer(m.ID, nil, &failure{codeInvalidParams, err.Error()})
	case m.Method == "initialize":
		info := object{"name": "fabledc", "version": s.Version}
		s.answer(m.ID, object{"capabilities": capabilities(), "serverInfo": info}, nil)
	case m.Method == "shutdown":
		s.answer(m.ID, nil, nil)
	case m.Method == "textDocument/codeAction":
		s.answer(m.ID, s.quickFixes(p), nil)
	case slices.Contains([]string{completion, hover, definition, references, prepareRename, rename}, m.Method):
		s.ask(m, p)
	default:
		s.answer(m.ID, nil, &failure{codeNoMethod, "There is no method " + m.Method + "."})
	}
}

func capabilities() object {
	return object{
		"textDocumentSync":   object{"openClose": true, "change": syncWholeText},
		"codeActionProvider": object{"codeActionKinds": []string{"quickfix"}},
		"completionProvider": object{"triggerCharacters": []string{`"`, "'", "{", ".", "@"}},
		"hoverProvider":      true,
		"definitionProvider": true,
		"referencesProvider": true,
		"renameProvider":     object{"prepareProvider": true},
	}
}

// hear takes a notification.
func (s *server) hear(method string, p params) {
	name := realPath(pathOf(p.TextDocument.URI))
	doc := s.documents[name]
	switch {
	case method == "textDocument/didOpen":
		doc = s.open(name, p.TextDocument.URI, p.TextDocument.Text)
	case method == "textDocument/didChange" && doc != nil && len(p.ContentChanges) > 0:
		doc.text = p.ContentChanges[len(p.ContentChanges)-1].Text
	case method == "textDocument/didClose":
		delete(s.documents, name)
	default:
		return
	}
	if doc == nil {
		return
	}
	for _, project := range s.projects {
		project.edited(name)
	}
}

// open returns nil for a file that no rulebook could read as text.
func (s *server) open(name, uri, text string) *document {
	isText := slices.Contains([]string{".ts", ".json", ".csv", ".tsv", ".txt"}, strings.ToLower(filepath.Ext(name)))
	dir, found := source.ProjectAbove(filepath.Dir(name))
	if !isText || !found {
		return nil
	}
	if s.projects[dir] == nil {
		s.projects[dir] = s.startProject(dir, pathOf(uri))
	}
	s.documents[name] = &document{uri: uri, text: text, project: s.projects[dir]}
	return s.documents[name]
}

// unsaved has the text of each open file.
func (s *server) unsaved() map[string]string {
	texts := make(map[string]string, len(s.documents))
	for name, doc := range s.documents {
		texts[name] = doc.text
	}
	return texts
}

// realPath follows the links in a path, of which the end need not exist.
func realPath(name string) string {
	if name == "" || name == filepath.Dir(name) {
		return name
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}

// cause words a worker's error for the editor.
func cause(err error) error {
	if errors.As(err, new(worker.Crash)) {
		return fmt.Errorf("the compiler ended early (%w)", err)
	}
	return err
}

func (s *server) tell(severity int, text string) {
	s.notify("window/showMessage", object{"type": severity, "message": text})
}
