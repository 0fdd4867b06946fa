package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"path"
	"strconv"

	"fabled.example/fabledc/diag"
)

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string    `xml:"message,attr"`
	Type    diag.Code `xml:"type,attr"`
	Text    string    `xml:",chardata"`
}

// JUnit writes a test case for each scenario that was replayed, and one for each error
// found elsewhere. root is the path from the repository to the project.
func (r *Report) JUnit(w io.Writer, root string) error {
	suite := junitSuite{Name: cmp.Or(r.Model.ID, "fabledc")}
	for _, d := range r.general().Only(diag.Error) {
		name := d.At.String() + " " + string(d.Code)
		suite.add(junitCase{Name: name, Class: "check", File: path.Join(root, d.At.Path)}, diag.List{d})
	}
	for _, result := range r.results() {
		suite.add(junitCase{
			Name: result.Scenario.Title(), Class: result.Scenario.Path, File: path.Join(root, result.Scenario.Path),
			Time: strconv.FormatFloat(result.Time.Seconds(), 'f', 6, 64), Output: console(result, ""),
		}, result.Diagnostics)
	}
	warnings := r.general().Only(diag.Warning)
	// CI systems take a report with no case for a run that never happened.
	if len(suite.Cases) == 0 || len(warnings) > 0 {
		suite.add(junitCase{Name: "check", Class: "check", Output: Plain(warnings...)}, nil)
	}
	all := junitSuites{Tests: suite.Tests, Failures: suite.Failures, Suites: []junitSuite{suite}}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func (s *junitSuite) add(c junitCase, errors diag.List) {
	if len(errors) > 0 {
		c.Failure = &junitFailure{Message: errors[0].Message, Type: errors[0].Code, Text: Plain(errors...)}
		s.Failures++
	}
	s.Tests++
	s.Cases = append(s.Cases, c)
}
