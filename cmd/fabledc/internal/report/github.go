package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"fabled.example/fabledc/diag"
)

// GitHub writes each diagnostic as a workflow command, which GitHub Actions shows
// beside its line. root is the path from the repository to the project.
func (r *Report) GitHub(w io.Writer, root string) error {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var b strings.Builder
	for _, d := range r.Diagnostics() {
		text := diag.Printable(d.Message)
		if _, rest, more := strings.Cut(Plain(d), "\n"); more {
			text += "\n" + rest
		}
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			d.Severity, property.Replace(diag.Printable(path.Join(root, d.At.Path))),
			max(d.At.Line, 1), max(d.At.Column, 1), d.Code, message.Replace(text))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
