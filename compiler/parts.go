package compiler

import (
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	codeMissingPart diag.Code = "missing-part"
	codePartVersion diag.Code = "part-version"
	codeBadParts    diag.Code = "bad-parts"
)

// A part is one of the projects that are built together: a game, or a supplement.
type part struct {
	rulebook.Manifest
	project  *source.Project
	doc      *source.Document // nil if the manifest could not be parsed
	requires []*part
}

func (p *part) isGame() bool { return p.Kind != "supplement" }

func readPart(project *source.Project, diags *diag.List) *part {
	p := &part{project: project}
	whole := func() diag.Place { return diag.Place{Path: source.ManifestPath} }
	if name, ok := project.Resolve(source.ManifestPath, whole, diags); ok {
		p.doc = source.ParseJSON(project.Read(name, source.MaxDataBytes, diags), diags)
	}
	if p.doc != nil {
		p.doc.Decode(&p.Manifest, diags)
	}
	return p
}

// A gathering finds the parts of a build.
type gathering struct {
	built *part
	byID  map[string]*part
	diags *diag.List
}

// readParts reads the manifests, and joins the projects. It reports whether all parts are there.
// If not, the build has the project alone.
func (c *build) readParts() bool {
	c.built = readPart(c.project, &c.diags)
	c.game, c.parts = c.built, []*part{c.built}
	c.model.Manifest = c.built.Manifest
	if len(c.project.With)+len(c.built.Requires) == 0 {
		return !c.diags.HasErrors() || !mayRequire(c.project)
	}
	c.project.Root = &source.Root{}
	g := &gathering{built: c.built, byID: map[string]*part{}, diags: &c.diags}
	g.gather()
	if c.diags.HasErrors() {
		return false
	}
	parts := g.order()
	game := g.game(parts)
	if c.diags.HasErrors() {
		return false
	}
	c.game, c.parts = game, parts
	c.model.Manifest = game.Manifest
	c.join()
	return true
}

// mayRequire reports whether a manifest that has mistakes seems to require other rulebooks.
func mayRequire(project *source.Project) bool {
	manifest := project.Excerpted(source.ManifestPath)
	return manifest != nil && strings.Contains(manifest.Text, `"require`)
}

// gather takes the projects that were named, and then those that they require. Each
// round goes in order of id, so that the order in which they were named changes nothing.
func (g *gathering) gather() {
	g.admit(g.built)
	named := slices.Clone(g.built.project.With)
	slices.SortFunc(named, func(a, b *source.Project) int { return strings.Compare(a.Dir, b.Dir) })
	for i, project := range named {
		if project.Dir != g.built.project.Dir && (i == 0 || project.Dir != named[i-1].Dir) {
			g.admit(readPart(project, g.diags))
		}
	}
	done := map[*part]bool{}
	for len(done) < len(g.byID) && !g.diags.HasErrors() {
		for _, id := range slices.Sorted(maps.Keys(g.byID)) {
			if p := g.byID[id]; !done[p] {
				done[p] = true
				g.follow(p)
			}
		}
	}
}

// admit reports whether a part has a sound manifest, and an id of its own.
func (g *gathering) admit(p *part) bool {
	if p.doc == nil || p.doc.Faulty() {
		return false
	}
	problems := p.Check()
	for _, problem := range problems {
		g.diags.Errorf(problem.Code, p.doc.At(problem.At.Path...), "%s", problem.Message).Hint = problem.Hint
	}
	if other := g.byID[p.ID]; other != nil {
		g.diags.Errorf(rulebook.CodeDuplicate, p.doc.At("id"), "Two parts have the id %s.", p.ID).
			Also(other.doc.At("id"), "The other is here.").Advise("Build with one of the two, or give each its own id.")
		return false
	}
	g.byID[p.ID] = p
	return len(problems) == 0
}

// follow finds what a part requires, and holds it to the versions that the part asks for.
func (g *gathering) follow(p *part) {
	for id, wanted := range p.Requires.All() {
		required := g.find(p, id)
		if required == nil {
			continue
		}
		p.requires = append(p.requires, required)
		switch fits, readable := rulebook.VersionFits(required.Version, wanted); {
		case !readable:
			g.diags.Errorf(source.CodeWrongValue, p.doc.At("requires", id), "%s is not a range of versions.", rulebook.Quote(wanted)).
				Advise(`Write "^%s" for that version and the later ones that are compatible with it.`, required.Version)
		case !fits:
			g.diags.Errorf(codePartVersion, p.doc.At("requires", id),
				"%s requires %s %s, and this is %s %s.", p.ID, id, wanted, id, required.Version).
				Also(required.doc.At("version"), "Its version is given here.").
				Advise(`Build with a version that fits or, once %s works with this one, require "^%s".`, p.ID, required.Version)
		}
	}
}

// find looks among the parts so far, then in the built project's packages, then in those of the part that asks.
func (g *gathering) find(asker *part, id string) *part {
	if known := g.byID[id]; known != nil {
		return known
	}
	at := func() diag.Place { return asker.doc.KeyAt("requires", id) }
	before := len(*g.diags)
	for _, holder := range []*part{g.built, asker} {
		if !rulebook.IsID(id) || len(*g.diags) > before {
			break
		}
		if project := holder.project.Package(id, at, g.diags); project != nil {
			return g.unpack(project, id, at)
		}
	}
	if len(*g.diags) == before {
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(g.byID)), func(id string) bool { return id == asker.ID })
		g.diags.Errorf(codeMissingPart, at(), "%s requires the rulebook %s, which is not part of this build.", asker.ID, id).
			Suggest(id, others).
			Advise("Name its folder with --with DIR, or put its project in %s/%s/ (for a Git submodule, "+
				"run git submodule update --init).", source.PackagesFolder, id)
	}
	return nil
}

func (g *gathering) unpack(project *source.Project, id string, at func() diag.Place) *part {
	p := readPart(project, g.diags)
	if p.doc != nil && !p.doc.Faulty("id") && p.ID != id {
		g.diags.Errorf(codeMissingPart, at(), "The project in %s is %s, not %s.", project.Root.Shown, p.ID, id).
			Also(p.doc.At("id"), "Its id is given here.").
			Advise("A rulebook is required by its id, and its folder has that name too.")
		return nil
	}
	if !g.admit(p) {
		return nil
	}
	return p
}
