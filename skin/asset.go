package skin

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/media"
)

const (
	uploadPrefix  = "upload:"
	maxLinkLength = 2048
	maxHostLength = 253
	hexDigits     = "0123456789abcdef"
)

// An AssetKind says where an asset's bytes are.
type AssetKind string

// The kinds. Only the bundled layer may have a Path or Data.
const (
	Upload AssetKind = "upload" // upload:<sha256>.<extension>, as [NewUpload] writes it
	Link   AssetKind = "link"   // an https URL
	Path   AssetKind = "path"   // a file that ships with the skin
	Data   AssetKind = "data"   // a data: URI
)

// An Asset is the value of an image, audio or video slot, taken apart.
type Asset struct {
	Kind AssetKind
	// Name is <sha256>.<extension> for an Upload, the clean path for a Path, and otherwise the value.
	Name   string
	Origin string // of a Link, fit for a Content-Security-Policy
	Format Format
}

// ParseAsset takes apart the value of an image, audio or video slot.
// It never reads a file or fetches a link.
func ParseAsset(value string) (Asset, error) {
	scheme, rest, absolute := strings.Cut(value, ":")
	scheme = strings.ToLower(scheme)
	switch {
	case strings.ContainsAny(value, "\"<>`"), strings.ContainsFunc(value, diag.IsControl),
		absolute && strings.Contains(value, `\`):
		return Asset{}, errors.New("an address may not hold a double quote, an angle bracket, a backslash or a line break")
	case !absolute:
		return parsePath(value)
	case scheme == "https":
		return parseLink(value)
	case scheme == "data":
		return parseData(value)
	case strings.HasPrefix(value, uploadPrefix):
		return parseUpload(rest)
	}
	return Asset{}, errNotHTTPS
}

var errNotHTTPS = errors.New("a link must start with https://")

// asset is ParseAsset for a slot of this type in a layer.
func (t Type) asset(value string, layer Layer) (Asset, error) {
	a, err := ParseAsset(value)
	switch {
	case err != nil:
		return a, err
	case layer != Bundled && (a.Kind == Path || a.Kind == Data):
		return a, errors.New("only the bundled skin may use a path or a data: URI, so upload the file or link to it with https://")
	case a.Format.Kind() != string(t):
		return a, fmt.Errorf("the file of this %s slot must be %s", t, t.formatList())
	}
	return a, nil
}

func parsePath(value string) (Asset, error) {
	name := path.Clean(strings.ReplaceAll(value, `\`, "/"))
	if strings.HasPrefix(value, "//") {
		return Asset{}, errNotHTTPS
	}
	if path.IsAbs(name) || strings.HasPrefix(name+"/", "../") {
		return Asset{}, errors.New("a path may not leave the folder of the skin's file")
	}
	return Asset{Kind: Path, Name: name, Format: FormatOf(name)}, nil
}

func parseUpload(name string) (Asset, error) {
	hash, extension, _ := strings.Cut(name, ".")
	format := FormatOf(name)
	if len(hash) != hex.EncodedLen(sha256.Size) || !only(hash, hexDigits) || extension == "" || extension != format.Extension {
		return Asset{}, errors.New("this is not the name of an upload, so upload the file again")
	}
	return Asset{Kind: Upload, Name: name, Format: format}, nil
}

func parseData(value string) (Asset, error) {
	uri, _ := media.ParseURI(value) // its scheme has been seen
	if _, err := uri.Data(); err != nil {
		return Asset{}, errors.New("a data: URI is written as in data:image/png;base64,iVBOR…")
	}
	return Asset{Kind: Data, Name: value, Format: uri.Format()}, nil
}

func parseLink(value string) (Asset, error) {
	if len(value) > maxLinkLength {
		return Asset{}, fmt.Errorf("a link may have %d characters at most", maxLinkLength)
	}
	link, err := url.Parse(value)
	switch {
	case strings.Contains(value, " "):
		return Asset{}, errors.New("a link may not hold a space, which is written %20")
	case err != nil || link.Host == "":
		return Asset{}, errors.New("a link is written as in https://art.example/crest.png")
	case link.User != nil:
		return Asset{}, errors.New("a link may not hold a user name or password")
	}
	origin, err := originOf(link)
	return Asset{Kind: Link, Name: value, Origin: origin, Format: FormatOf(link.Path)}, err
}

// originOf writes an origin as browsers do. It takes only hosts that a policy can
// name exactly, so that none can widen the policy or add to it.
func originOf(link *url.URL) (string, error) {
	host := strings.ToLower(link.Hostname())
	if strings.HasPrefix(link.Host, "[") || !only(link.Hostname(), hostLetters) || !isHost(host) {
		return "", errors.New("a link's host is made of a to z, digits, hyphens and dots (write other letters in their xn-- form)")
	}
	port, err := strconv.ParseUint(cmp.Or(link.Port(), "443"), 10, 16)
	switch {
	case err != nil || port == 0:
		return "", errors.New("a link's port is from 1 to 65535")
	case port == 443:
		return "https://" + host, nil
	}
	return fmt.Sprintf("https://%s:%d", host, port), nil
}

const hostLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-."

func isHost(host string) bool {
	labels := strings.Split(host, ".")
	// Browsers read a host that ends in a number as an IPv4 address, and rewrite it.
	if last := labels[len(labels)-1]; only(last, "0123456789") || strings.HasPrefix(last, "0x") {
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	return len(host) <= maxHostLength && !slices.Contains(labels, "")
}

// only reports whether text has no character outside the allowed ones.
func only(text, allowed string) bool { return strings.Trim(text, allowed) == "" }
