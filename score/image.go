package score

import (
	"errors"
	"fmt"
	"slices"

	"fabled.example/fabledc/internal/media"
)

// An Image is a definition's iconImage or bannerImage. An SVG may hold scripts:
// show it through an img element, and serve it under a policy that forbids them.
type Image struct {
	MediaType string // image/png, image/svg+xml, image/webp or image/jpeg
	Data      []byte
}

// DecodeImage reads a data URI. Where the data is of another of the four kinds than the URI says, the data decides.
func DecodeImage(text string) (Image, error) {
	uri, ok := media.ParseURI(text)
	format := uri.Format()
	switch {
	case !ok:
		return Image{}, errors.New("it does not start with data:")
	case !isPicture(format):
		return Image{}, fmt.Errorf("its type is %.40q", uri.MediaType)
	case !uri.Base64 && format.MediaType != media.SVG:
		return Image{}, errors.New("it lacks ;base64 before the comma")
	}
	data, err := uri.Data()
	if err != nil {
		return Image{}, err
	}
	if seen := media.ByContent("image", data); isPicture(seen) {
		format = seen
	}
	return Image{format.MediaType, data}, nil
}

func isPicture(f media.Format) bool {
	return slices.Contains([]string{media.PNG, media.SVG, media.WebP, media.JPEG}, f.MediaType)
}
