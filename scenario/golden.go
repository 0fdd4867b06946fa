package scenario

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// GoldenFolder is where a project keeps its goldens, if it has any.
const GoldenFolder = "golden"

const (
	goldenExtension = ".txt"
	updateAdvice    = "run `fabledc test --update`"
)

// goldens are a project's stored transcripts.
type goldens struct {
	project *source.Project
	inUse   bool            // the folder exists, or is about to
	stored  map[string]bool // by path
	folder  *os.Root        // keeps every write inside the folder; nil unless updating
}

// GoldenPath is where the scenario's golden lies, if it has one.
func (s *Scenario) GoldenPath() string {
	return GoldenFolder + strings.TrimSuffix(strings.TrimPrefix(s.Path, Folder), path.Ext(s.Path)) + goldenExtension
}

func listGoldens(project *source.Project, diags *diag.List) *goldens {
	paths, exists := project.List(GoldenFolder, goldenExtension, diags)
	g := &goldens{project: project, inUse: exists, stored: make(map[string]bool, len(paths))}
	for _, name := range paths {
		g.stored[name] = true
	}
	return g
}

// openForWriting makes the folder if need be, and opens it for writing.
func (g *goldens) openForWriting(diags *diag.List) {
	err := errors.New("the project was not opened from a folder")
	if g.project.Dir != "" {
		g.folder, err = openFolder(g.project.Dir, GoldenFolder)
	}
	g.inUse = succeeded(GoldenFolder, err, diags)
}

func succeeded(name string, err error, diags *diag.List) bool {
	if err == nil {
		return true
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	diags.Errorf(codeGoldenUnwritable, diag.Place{Path: name}, "%s cannot be written: %v.", name, err).
		Advise("Goldens are only written to ordinary files inside %s/. "+
			"Remove any link that leads out of it, and check that you may write there.",
			GoldenFolder)
	return false
}

// check compares the transcript of a scenario that passed with its golden or, when
// updating, stores it. It reports whether it wrote.
func (g *goldens) check(s *Scenario, transcript string, diags *diag.List) bool {
	name := s.GoldenPath()
	var failures diag.List
	if g.stored[name] {
		compare(g.project.Read(name, source.MaxDataBytes, &failures), s, transcript, &failures)
	} else {
		failures.Errorf(codeGoldenMissing, s.at(Position{}), "This scenario has no golden: %s is missing.", name).
			Advise("To write it, %s.", updateAdvice)
	}
	if g.folder == nil || len(failures) == 0 {
		*diags = append(*diags, failures...)
		return false
	}
	if len(transcript) > source.MaxDataBytes {
		diags.Errorf(source.CodeTooLarge, s.at(Position{}),
			"This scenario's transcript is larger than the limit of %d MiB.", source.MaxDataBytes>>20).
			Advise("Split it into shorter scenarios, or repeat less.")
		return false
	}
	inside := strings.TrimPrefix(g.project.Stored(name), GoldenFolder+"/")
	err := g.folder.MkdirAll(path.Dir(inside), 0o777)
	if err == nil {
		err = g.folder.WriteFile(inside, []byte(transcript), 0o666)
	}
	return succeeded(name, err, diags)
}

func compare(golden *source.File, s *Scenario, transcript string, diags *diag.List) {
	if golden == nil || golden.Text == transcript {
		return
	}
	if text, line := diff(golden.Text, transcript); text != "" {
		d := diags.Errorf(codeGoldenDiffers, golden.PlaceAt(line, 1),
			"The transcript of %s differs from its golden (- golden, + now).", s.Path)
		d.Advise("If the change is what you meant, %s.", updateAdvice).Detail = text
	}
}

// checkOrphans reports the goldens of no scenario or, when updating, removes them and says how many.
// A file that is no transcript is somebody's own work, and is never removed.
func (g *goldens) checkOrphans(scenarios []*Scenario, diags *diag.List) (removed int) {
	for _, s := range scenarios {
		if g.covers(s) {
			delete(g.stored, s.GoldenPath())
		}
	}
	for name := range g.stored {
		advice := "It is no transcript: move it out of " + GoldenFolder + "/, or delete it."
		if file := g.project.Read(name, source.MaxDataBytes, new(diag.List)); file != nil && strings.HasPrefix(file.Text, transcriptStart) {
			if g.folder != nil {
				if succeeded(name, g.folder.Remove(strings.TrimPrefix(name, GoldenFolder+"/")), diags) {
					removed++
				}
				continue
			}
			advice = "Bring its scenario back or, to remove it, " + updateAdvice + "."
		}
		diags.Errorf(codeGoldenOrphan, diag.Place{Path: name}, "This golden is orphaned: no scenario has its path.").Hint = advice
	}
	return removed
}
