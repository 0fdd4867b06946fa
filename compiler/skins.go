package compiler

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/skin"
)

const (
	skinFolder = "skins/"
	skinPath   = skinFolder + "skins.json"

	// maxAssetBytes bounds all of a skin's files together, so that they fit in a bundle.
	maxAssetBytes = 64 << 20
)

// readSkin puts skins/skins.json and the files that it names in the model.
func (c *build) readSkin(diags *diag.List) {
	s := c.parseSkin(diags)
	if s != nil {
		c.model.Skin, _ = s.MarshalJSON() // it holds only what was read as JSON
		if diags.HasErrors() {
			c.model.Skin = slotsOnly(c.model.Skin)
		}
		c.readAssets(s, diags)
		*diags = append(*diags, s.CheckEmbedded()...)
	}
	c.skinLost = c.model.Skin == nil && diags.HasErrors()
	for _, p := range c.parts {
		if p == c.game {
			continue
		}
		if names, _ := p.project.List("skins", ".json", diags); len(names) > 0 {
			diags.Warnf(codeBadParts, diag.Place{Path: names[0]}, "This skin is left out: a bundle has that of %s.", c.game.ID).
				Advise("A supplement's layouts use the game's slots. A GM can lay a skin over the game's, in the campaign.")
		}
	}
}

func (c *build) parseSkin(diags *diag.List) *skin.Skin {
	names, _ := c.game.project.List("skins", ".json", diags)
	if len(names) == 0 {
		return nil
	}
	// With JSON files of other names only, Resolve says which one is wanted.
	name, ok := c.game.project.Resolve(skinPath, func() diag.Place { return diag.Place{Path: names[0]} }, diags)
	if !ok {
		if last := (*diags)[len(*diags)-1]; last.Code == source.CodeMissingFile {
			last.Near = ""
			last.Advise("A project's skin is read from that one file: rename this one, or move it out of skins/.")
		}
		return nil
	}
	data, ok := c.project.ReadBytes(name, source.MaxDataBytes, diags)
	if !ok {
		return nil
	}
	s, found := skin.Parse(skin.File{Name: name, Data: data})
	*diags = append(*diags, found...)
	return s
}

// slotsOnly takes the presets out of a faulty skin, so that layouts can still
// be checked against its slots. It returns nil if the rest is at fault too.
func slotsOnly(whole jsontext.Value) jsontext.Value {
	var sections map[string]jsontext.Value
	_ = json.Unmarshal(whole, &sections)
	delete(sections, "presets")
	rest, _ := json.Marshal(sections)
	if _, diags := skin.Parse(skin.File{Data: rest}); diags.HasErrors() {
		return nil
	}
	return rest
}

func (c *build) readAssets(s *skin.Skin, diags *diag.List) {
	c.model.Assets = map[string][]byte{}
	total := 0
	for _, file := range s.Files() {
		data := c.readAsset(file, diags)
		total += len(data)
		if total > maxAssetBytes {
			diags.Errorf(source.CodeTooLarge, file.At,
				"With this one, the skin's files pass the limit of %d MiB in all.", maxAssetBytes>>20).
				Advise("Make them smaller, or link to the largest with https://.")
			return
		}
		c.model.Assets[file.Path] = data
	}
}

// readAsset returns nil after a diagnostic.
func (c *build) readAsset(file skin.BundledFile, diags *diag.List) []byte {
	var found diag.List
	at := func() diag.Place { return file.At }
	name, ok := c.game.project.Resolve(skinFolder+file.Path, at, &found)
	if !ok && strings.HasPrefix(file.Path, skinFolder) {
		// Every other path in a project starts at its root, so this one may too.
		found = nil
		name, ok = c.game.project.Resolve(file.Path, at, &found)
	}
	if !ok {
		if i := slices.IndexFunc(found, func(d *diag.Diagnostic) bool { return d.Code == source.CodeMissingFile }); i >= 0 {
			found[i].Advise("A skin's files go in skins/, and their paths start there.")
			found[i].Near = strings.TrimPrefix(found[i].Near, skinFolder)
		}
		*diags = append(*diags, found...)
		return nil
	}
	data, ok := c.project.ReadBytes(name, file.Type.MaxBytes(), diags)
	if !ok {
		last := (*diags)[len(*diags)-1].Also(file.At, "The skin names it here.")
		if last.Code == source.CodeTooLarge {
			last.Advise("Make it smaller, or link to it with https://.")
		}
		return nil
	}
	switch format, err := file.Type.Identify(data); {
	case err != nil && format.Extension != "":
		diags.Errorf(skin.CodeBadAsset, file.At, "%s cannot be used: %v.", name, err).Advise("Any text editor opens the file.")
	case err != nil:
		diags.Errorf(skin.CodeBadAsset, file.At, "%s cannot be used: %v.", name, err).
			Advise("Export it again in one of those formats.")
	case format != skin.FormatOf(name):
		diags.Errorf(skin.CodeBadAsset, file.At, "The content of %s is %s.", name, format.Extension).
			Advise("Rename it to end in .%s.", format.Extension)
	default:
		return data
	}
	return nil
}
