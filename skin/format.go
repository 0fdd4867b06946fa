package skin

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"fabled.example/fabledc/internal/media"
)

// A Format is a kind of file that an asset may be: its Extension, and the MediaType to serve it with.
type Format = media.Format

// FormatOf goes by the extension of a file's name, in any letter case. It is zero for one that no slot takes.
func FormatOf(name string) Format { return media.ByName(name) }

// Extensions lists, without their dots, those of the formats that a slot of this type takes.
func (t Type) Extensions() []string { return media.Extensions(string(t)) }

func (t Type) formatList() string {
	names := t.Extensions()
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

// Identify checks a file for a slot of this type by its size and its content, whatever its name.
// The Format is zero unless the content is of one that the slot takes.
// It leaves an SVG as it is: serve one under a policy that forbids script.
func (t Type) Identify(data []byte) (Format, error) {
	if !t.IsAsset() {
		return Format{}, fmt.Errorf("a %s slot takes no file", t)
	}
	if len(data) > t.MaxBytes() {
		return Format{}, fmt.Errorf("the file is larger than the limit of %d MiB", t.MaxBytes()>>20)
	}
	format := media.ByContent(string(t), data)
	if format.Extension == "" {
		return format, fmt.Errorf("the file's content is not %s", t.formatList())
	}
	return format, media.CheckDrawable(data)
}

// NewUpload identifies a file, and returns the value that names this very content.
func NewUpload(t Type, data []byte) (value string, err error) {
	format, err := t.Identify(data)
	if err != nil {
		return "", err
	}
	return uploadPrefix + uploadName(data, format.Extension), nil
}

// IsUpload reports whether data is the file that an upload's [Asset.Name] stands for.
// It is for files that are stored already, and passes some that [NewUpload] would refuse.
func IsUpload(name string, data []byte) bool {
	t := Type(FormatOf(name).Kind())
	format := media.ByContent(string(t), data)
	return format.Extension != "" && len(data) <= t.MaxBytes() && name == uploadName(data, format.Extension)
}

func uploadName(data []byte, extension string) string {
	return fmt.Sprintf("%x.%s", sha256.Sum256(data), extension)
}
