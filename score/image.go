package score

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// An Image is a definition's iconImage or bannerImage. An SVG may hold scripts:
// show it through an img element, and serve it under a policy that forbids them.
type Image struct {
	MediaType string // image/png, image/svg+xml, image/webp or image/jpeg
	Data      []byte
}

// DecodeImage reads a data URI. Where the data is of another of the four kinds than the URI says, the data decides.
func DecodeImage(uri string) (Image, error) {
	head, payload, _ := strings.Cut(strings.TrimSpace(uri), ",")
	head, ok := strings.CutPrefix(strings.ToLower(head), "data:")
	if !ok {
		return Image{}, errors.New("it does not start with data:")
	}
	mediaType, _, _ := strings.Cut(head, ";")
	if mediaType == "image/jpg" {
		mediaType = "image/jpeg"
	}
	if !slices.Contains([]string{"image/png", "image/svg+xml", "image/webp", "image/jpeg"}, mediaType) {
		return Image{}, fmt.Errorf("its type is %.40q", mediaType)
	}
	if plain, err := url.PathUnescape(payload); err == nil { // browsers too let a stray % stand
		payload = plain
	}
	data := []byte(payload)
	if strings.HasSuffix(head, ";base64") {
		var err error
		if data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(payload), ""), "=")); err != nil {
			return Image{}, errors.New("its data is not base64")
		}
	} else if mediaType != "image/svg+xml" {
		return Image{}, errors.New("it lacks ;base64 before the comma")
	}
	if len(data) == 0 {
		return Image{}, errors.New("it holds no data")
	}
	if seen := sniff(data); seen != "" {
		mediaType = seen
	}
	return Image{mediaType, data}, nil
}

func sniff(data []byte) (mediaType string) {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return "image/png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return "image/jpeg"
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return "image/webp"
	case bytes.Contains(data, []byte("<svg")):
		return "image/svg+xml"
	}
	return ""
}
