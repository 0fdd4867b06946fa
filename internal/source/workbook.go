package source

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fabled.example/fabledc/diag"
)

const codeBadWorkbook diag.Code = "bad-workbook"

// Limits on a workbook, whose file may be a thousand times smaller than what it holds.
const (
	MaxUnpackedBytes = 256 << 20  // of the parts that one sheet needs
	maxWorkbookCells = 20_000_000 // of one sheet, counting the gaps in a row
)

var errWorkbookTooLarge = errors.New("the workbook is too large")

// A Workbook is an .xlsx file. Only what a table needs is read from it: the stored values of one sheet.
type Workbook struct {
	Names []string // of its sheets, in order

	path     string
	archive  *zip.Reader
	parts    []string // of its sheets, within the archive
	strings  string   // the part that holds the shared texts, if any
	styles   string
	unpacked uint64
}

// OpenWorkbook lists a workbook's sheets. It returns nil after a diagnostic.
func OpenWorkbook(name string, saved []byte, diags *diag.List) *Workbook {
	w := &Workbook{path: name}
	if err := w.list(saved); err != nil {
		w.report(err, diags)
		return nil
	}
	return w
}

// Unpacked is how many bytes have been unpacked so far.
func (w *Workbook) Unpacked() int { return int(min(w.unpacked, MaxUnpackedBytes)) }

func (w *Workbook) report(err error, diags *diag.List) {
	at := diag.Place{Path: w.path}
	if errors.Is(err, errWorkbookTooLarge) {
		diags.Errorf(CodeTooLarge, at, "Unpacked, this sheet is past the limit of %d MiB, or of %d cells.",
			MaxUnpackedBytes>>20, maxWorkbookCells).
			Advise("Delete the rows and columns that no rule reads, or split the sheet.")
		return
	}
	diags.Errorf(codeBadWorkbook, at, "This file cannot be read as a workbook: %v.", err).
		Advise(`Open it in a spreadsheet, and save it as "Excel workbook (.xlsx)", with no password.`)
}

func (w *Workbook) list(saved []byte) (err error) {
	w.archive, err = zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	if err != nil {
		return err
	}
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			Link string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if err := errors.Join(w.decode("xl/workbook.xml", &book), w.decode("xl/_rels/workbook.xml.rels", &links)); err != nil {
		return err
	}
	worksheets := map[string]string{}
	for _, link := range links.All {
		part, fromRoot := strings.CutPrefix(link.Target, "/")
		if !fromRoot {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = part
		case "sharedStrings":
			w.strings = part
		case "styles":
			w.styles = part
		}
	}
	for _, sheet := range book.Sheets {
		if part := worksheets[sheet.Link]; part != "" {
			w.Names = append(w.Names, sheet.Name)
			w.parts = append(w.parts, part)
		}
	}
	if len(w.Names) == 0 {
		return errors.New("it has no sheet")
	}
	return nil
}

// open counts a part against the limit before any of it is unpacked. The archive's reader holds a part to its stated size.
func (w *Workbook) open(part string) (fs.File, error) {
	info, err := fs.Stat(w.archive, part)
	if err != nil {
		return nil, err
	}
	w.unpacked += min(uint64(info.Size()), MaxUnpackedBytes+1)
	if w.unpacked > MaxUnpackedBytes {
		return nil, errWorkbookTooLarge
	}
	return w.archive.Open(part)
}

func (w *Workbook) decode(part string, into any) error {
	file, err := w.open(part)
	if err != nil {
		return err
	}
	defer file.Close()
	return xml.NewDecoder(file).Decode(into)
}

// dateStyles tells, for each style that a cell can have, whether it shows a number as a date or a time.
func (w *Workbook) dateStyles() ([]bool, error) {
	if w.styles == "" {
		return nil, nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []format `xml:"numFmts>numFmt"`
		Cells   []format `xml:"cellXfs>xf"`
	}
	if err := w.decode(w.styles, &styles); err != nil {
		return nil, err
	}
	own := map[int]bool{}
	for _, f := range styles.Formats {
		own[f.ID] = strings.ContainsAny(formatLiterals().ReplaceAllString(f.Code, ""), "dmyhDMYH")
	}
	dates := make([]bool, len(styles.Cells))
	for i, cell := range styles.Cells {
		isDate, defined := own[cell.ID]
		dates[i] = isDate || !defined && isBuiltInDate(cell.ID)
	}
	return dates, nil
}

// formatLiterals matches the parts of a number format whose letters stand for no part of a date.
var formatLiterals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\[[^]]*]|[\\_*].|(?i:general|standard)`) })

// isBuiltInDate knows the formats that ECMA-376 numbers, the East Asian ones included.
func isBuiltInDate(format int) bool {
	return slices.ContainsFunc([][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}}, func(run [2]int) bool {
		return run[0] <= format && format <= run[1]
	})
}
