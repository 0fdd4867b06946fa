package media

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
)

// svgRoot reads as far as the first element, and reports whether that is svg.
func svgRoot(data []byte) (root xml.StartElement, rest *xml.Decoder, ok bool) {
	rest = xml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	rest.Strict = false // drawing programs declare entities of their own
	rest.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := rest.RawToken()
		if root, ok = token.(xml.StartElement); ok {
			return root, rest, root.Name.Local == "svg"
		}
		if text, _ := token.(xml.CharData); err != nil || len(bytes.TrimSpace(text)) > 0 {
			return root, rest, false
		}
	}
}

// CheckDrawable says what an SVG must declare before a browser will draw it as a picture.
// One that was copied out of a web page often lacks that. Any other data passes.
func CheckDrawable(data []byte) error {
	root, rest, ok := svgRoot(data)
	if !ok {
		return nil
	}
	namespaces := map[string]string{"xml": "", "xmlns": ""} // by prefix
	undeclared := declare(root, namespaces)
	// A namespace that starts with & is an entity of the file's own.
	if own := namespaces[root.Name.Space]; own != svgNamespace && !strings.HasPrefix(own, "&") {
		return fmt.Errorf(`browsers draw an SVG only with xmlns=%q in its <svg> tag, so add that`, svgNamespace)
	}
	for undeclared == "" {
		token, err := rest.RawToken()
		if err != nil {
			return nil //nolint:nilerr // the end, or a mistake of another kind
		}
		if element, ok := token.(xml.StartElement); ok {
			undeclared = declare(element, namespaces)
		}
	}
	if undeclared == "xlink" {
		return fmt.Errorf(`this SVG uses xlink:, so add xmlns:xlink=%q to its <svg> tag`, xlinkNamespace)
	}
	return fmt.Errorf(`this SVG uses %.40s: without declaring it, so take those names out, or add xmlns:%.40[1]s to its <svg> tag`,
		undeclared)
}

// declare adds an element's namespaces to those seen so far, and returns a prefix that it uses without one.
func declare(element xml.StartElement, namespaces map[string]string) (undeclared string) {
	prefixes := []string{element.Name.Space}
	for _, attribute := range element.Attr {
		switch name := attribute.Name; {
		case name.Space == "xmlns":
			namespaces[name.Local] = attribute.Value
		case name == xml.Name{Local: "xmlns"}:
			namespaces[""] = attribute.Value
		default:
			prefixes = append(prefixes, name.Space)
		}
	}
	for _, prefix := range prefixes {
		if _, declared := namespaces[prefix]; !declared && prefix != "" {
			return prefix
		}
	}
	return ""
}
