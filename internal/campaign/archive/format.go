// Package archive works on a whole campaign for its operator: it exports, imports and verifies one.
package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
)

// An export is lines of JSON: a heading; for each table a heading and then an array for each row,
// with blobs in base64; and a last heading with the SHA-256 of the lines before it, without their ends.
const (
	format  = "fabled-campaign"
	version = 2 // which adds removed sheets, and long values' changes as edits

	// Prefix is how every export begins.
	Prefix = `{"format":"` + format + `"`
)

type heading struct {
	Format   string            `json:"format,omitempty"`
	Version  int               `json:"version,omitzero"`
	Campaign campaign.Campaign `json:"campaign,omitzero"`
	Table    string            `json:"table,omitempty"`
	Columns  []string          `json:"columns,omitempty"`
	SHA256   string            `json:"sha256,omitempty"`
}

// A Refusal says why an export cannot be imported, as against a failure of the store.
type Refusal struct{ error }

func refusef(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

var (
	errNotAnExport = refusef("this is not a campaign's export; `fabledc export` makes one")
	errDamaged     = refusef("the export is damaged: it was cut short or changed after it was made")
)

// read visits each row with its table's heading, and then checks that nothing was missing.
func read(file io.ReadSeeker, visit func(heading, jsontext.Value) error) (c campaign.Campaign, err error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return c, err
	}
	lines, sum := jsontext.NewDecoder(file), sha256.New()
	var first, table heading
	line, err := lines.ReadValue()
	if err != nil || json.Unmarshal(line, &first) != nil || first.Format != format || !campaign.IsID(first.Campaign.ID) {
		return c, errNotAnExport
	} else if first.Version > version {
		return c, refusef("the export has the newer format %d, and this release reads up to %d; upgrade fabledc",
			first.Version, version)
	}
	for table.SHA256 == "" {
		sum.Write(line)
		if line, err = lines.ReadValue(); err != nil {
			return c, errDamaged
		}
		if line.Kind() == '[' {
			if err := visit(table, line); err != nil {
				return c, err
			}
			continue
		}
		table = heading{}
		if json.Unmarshal(line, &table) != nil {
			return c, errDamaged
		}
	}
	if table.SHA256 != hex.EncodeToString(sum.Sum(nil)) {
		return c, errDamaged
	}
	if _, err := lines.ReadValue(); !errors.Is(err, io.EOF) {
		return c, refusef("the file goes on after the end of the export; import one campaign at a time")
	}
	return first.Campaign, nil
}

func decodeRow(row jsontext.Value, targets ...any) error {
	var cells []jsontext.Value
	if json.Unmarshal(row, &cells) != nil || len(cells) != len(targets) {
		return errDamaged
	}
	for i, cell := range cells {
		if json.Unmarshal(cell, targets[i]) != nil {
			return errDamaged
		}
	}
	return nil
}
