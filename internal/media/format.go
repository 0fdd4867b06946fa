// Package media tells what kind of image, sound or video a file is, and reads data URIs.
package media

import (
	"path"
	"slices"
	"strings"
)

// A Format is a kind of file. The zero Format is none that is known.
type Format struct {
	Extension string // without the dot
	MediaType string
}

// The media types that callers tell apart.
const (
	PNG  = "image/png"
	JPEG = "image/jpeg"
	WebP = "image/webp"
	SVG  = "image/svg+xml"
)

type signedFormat struct {
	Format
	otherTypes []string // that a data URI may declare
	signatures []string // how a file starts, with ? for any byte
}

var formats = []signedFormat{
	{Format{"png", PNG}, nil, []string{"\x89PNG\r\n\x1a\n"}},
	{Format{"jpg", JPEG}, []string{"image/jpg"}, []string{"\xff\xd8\xff"}},
	{Format{"webp", WebP}, nil, []string{"RIFF????WEBP"}},
	{Format{"svg", SVG}, nil, nil},
	{Format{"gif", "image/gif"}, nil, []string{"GIF87a", "GIF89a"}},
	{Format{"mp3", "audio/mpeg"}, []string{"audio/mp3"},
		[]string{"ID3", "\xff\xfb", "\xff\xfa", "\xff\xf3", "\xff\xf2", "\xff\xe3", "\xff\xe2"}},
	{Format{"ogg", "audio/ogg"}, nil, []string{"OggS\x00"}},
	{Format{"wav", "audio/wav"}, []string{"audio/wave", "audio/x-wav"}, []string{"RIFF????WAVE"}},
	{Format{"mp4", "video/mp4"}, nil,
		[]string{"????ftypiso", "????ftypmp4", "????ftypavc1", "????ftypdash", "????ftypM4V", "????ftypMSNV", "????ftypXAVC"}},
	{Format{"webm", "video/webm"}, nil, []string{"\x1a\x45\xdf\xa3"}},
}

// Kind is "image", "audio" or "video", or "" for the zero Format.
func (f Format) Kind() string {
	kind, _, _ := strings.Cut(f.MediaType, "/")
	return kind
}

// Extensions lists those of the formats of a [Format.Kind].
func Extensions(kind string) (list []string) {
	for _, f := range formats {
		if f.Kind() == kind {
			list = append(list, f.Extension)
		}
	}
	return list
}

// ByName goes by the extension of a file's name, in any letter case.
func ByName(name string) Format {
	extension := strings.TrimPrefix(strings.ToLower(path.Ext(name)), ".")
	return find(func(f *signedFormat) bool {
		return extension == f.Extension || extension == "jpeg" && f.MediaType == JPEG
	})
}

// ByContent finds the format, among those of a [Format.Kind], that a file starts like.
func ByContent(kind string, data []byte) Format {
	return find(func(f *signedFormat) bool { return f.Kind() == kind && f.matches(data) })
}

func find(match func(*signedFormat) bool) Format {
	for i := range formats {
		if match(&formats[i]) {
			return formats[i].Format
		}
	}
	return Format{}
}

func (f *signedFormat) matches(data []byte) bool {
	if f.MediaType == SVG {
		_, _, ok := svgRoot(data)
		return ok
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
