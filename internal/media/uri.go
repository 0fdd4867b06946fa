package media

import (
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// A URI is a data URI, taken apart and not yet decoded.
type URI struct {
	MediaType string // as it is declared, in lower case
	Base64    bool
	payload   string
}

// ParseURI reports whether text starts with data:, in any letter case.
func ParseURI(text string) (URI, bool) {
	head, payload, _ := strings.Cut(strings.TrimSpace(text), ",")
	head, ok := strings.CutPrefix(strings.ToLower(head), "data:")
	mediaType, _, _ := strings.Cut(head, ";")
	return URI{mediaType, strings.HasSuffix(head, ";base64"), payload}, ok
}

// Format is the one that the URI declares.
func (u URI) Format() Format {
	return find(func(f *signedFormat) bool {
		return f.MediaType == u.MediaType || slices.Contains(f.otherTypes, u.MediaType)
	})
}

// Data decodes the file. Like a browser, it lets a stray % stand, and passes over spaces in base64.
func (u URI) Data() (data []byte, err error) {
	payload := u.payload
	if plain, err := url.PathUnescape(payload); err == nil {
		payload = plain
	}
	data = []byte(payload)
	if u.Base64 {
		unpadded := strings.TrimRight(strings.Join(strings.Fields(payload), ""), "=")
		if data, err = base64.RawStdEncoding.DecodeString(unpadded); err != nil {
			return nil, errors.New("its data is not base64")
		}
	}
	if len(data) == 0 {
		return nil, errors.New("it holds no data")
	}
	return data, nil
}
