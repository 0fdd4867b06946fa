package skin

import (
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// A Format is a kind of file that an asset may be. The zero Format is none of them.
type Format struct {
	Type      Type
	Extension string // without the dot
	MediaType string // to serve it with
}

type signedFormat struct {
	Format
	aliases    []string // other extensions and media types
	signatures []string // how a file starts, with ? for any byte
}

var formats = []signedFormat{
	{Format{Image, "png", "image/png"}, nil, []string{"\x89PNG\r\n\x1a\n"}},
	{Format{Image, "jpg", "image/jpeg"}, []string{".jpeg", "image/jpg"}, []string{"\xff\xd8\xff"}},
	{Format{Image, "webp", "image/webp"}, nil, []string{"RIFF????WEBP"}},
	{Format{Image, "svg", "image/svg+xml"}, nil, nil},
	{Format{Image, "gif", "image/gif"}, nil, []string{"GIF87a", "GIF89a"}},
	{Format{Audio, "mp3", "audio/mpeg"}, []string{"audio/mp3"}, []string{"ID3", "\xff\xfb", "\xff\xfa", "\xff\xf3", "\xff\xf2", "\xff\xe3", "\xff\xe2"}},
	{Format{Audio, "ogg", "audio/ogg"}, nil, []string{"OggS\x00"}},
	{Format{Audio, "wav", "audio/wav"}, []string{"audio/wave", "audio/x-wav"}, []string{"RIFF????WAVE"}},
	{Format{Video, "mp4", "video/mp4"}, nil, []string{"????ftypiso", "????ftypmp4", "????ftypavc1", "????ftypdash", "????ftypM4V", "????ftypMSNV", "????ftypXAVC"}},
	{Format{Video, "webm", "video/webm"}, nil, []string{"\x1a\x45\xdf\xa3"}},
}

// FormatOf goes by the extension of a file's name, in any letter case.
func FormatOf(name string) Format {
	extension := strings.ToLower(path.Ext(name))
	return findFormat(func(f *signedFormat) bool {
		return strings.TrimPrefix(extension, ".") == f.Extension || slices.Contains(f.aliases, extension)
	})
}

func findFormat(match func(*signedFormat) bool) Format {
	for i := range formats {
		if match(&formats[i]) {
			return formats[i].Format
		}
	}
	return Format{}
}

// Formats lists what a slot of this type takes.
func (t Type) Formats() []Format {
	var list []Format
	for _, f := range formats {
		if f.Type == t {
			list = append(list, f.Format)
		}
	}
	return list
}

func (t Type) formatList() string {
	var names []string
	for _, f := range t.Formats() {
		names = append(names, f.Extension)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// MaxBytes is the size of the largest file that a slot of this type takes.
func (t Type) MaxBytes() int {
	switch t {
	case Image:
		return 8 << 20
	case Audio, Video:
		return 32 << 20
	}
	return 0
}

// Identify checks a file for a slot of this type by its size and its content, whatever
// its name. It leaves an SVG as it is: serve one under a policy that forbids script.
func (t Type) Identify(data []byte) (Format, error) {
	if !t.IsAsset() {
		return Format{}, fmt.Errorf("a %s slot takes no file", t)
	}
	if len(data) > t.MaxBytes() {
		return Format{}, fmt.Errorf("the file is larger than the limit of %d MiB", t.MaxBytes()>>20)
	}
	format := findFormat(func(f *signedFormat) bool { return f.Type == t && f.matches(data) })
	if format.Type == "" {
		return format, fmt.Errorf("the file's content is not %s", t.formatList())
	}
	return format, nil
}

// NewUpload identifies a file, and returns the value that names this very content.
func NewUpload(t Type, data []byte) (value string, err error) {
	format, err := t.Identify(data)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s%x.%s", uploadPrefix, sha256.Sum256(data), format.Extension), nil
}

func (f *signedFormat) matches(data []byte) bool {
	if f.Extension == "svg" {
		return isSVG(data)
	}
	return slices.ContainsFunc(f.signatures, func(signature string) bool {
		for i := range len(signature) {
			if i >= len(data) || signature[i] != '?' && signature[i] != data[i] {
				return false
			}
		}
		return true
	})
}

// isSVG reports whether data is XML whose first element is svg.
func isSVG(data []byte) bool {
	tokens := xml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	tokens.Strict = false // drawing programs declare entities of their own
	tokens.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := tokens.RawToken()
		if element, ok := token.(xml.StartElement); ok {
			return element.Name.Local == "svg"
		}
		if text, _ := token.(xml.CharData); err != nil || len(bytes.TrimSpace(text)) > 0 {
			return false
		}
	}
}
