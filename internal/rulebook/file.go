package rulebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/ordered"
)

// A bundle's file is the magic word, the format version, the SHA-256 of all
// that follows, and three parts: the model as JSON, the script and its source
// map. The version, and the length before each part, are 32-bit big-endian numbers.
const (
	magic = "FABLED\r\n"

	// FormatVersion is the version that Encode writes, and the newest that Decode reads.
	FormatVersion = 2
	// MaxBytes is the largest bundle.
	MaxBytes = 128 << 20

	headerBytes = len(magic) + 4 + sha256.Size
)

// ErrTooLarge is the error of a bundle past MaxBytes.
var ErrTooLarge = errors.New("the bundle is larger than the limit of 128 MiB")

var errDamaged = errors.New("the bundle is damaged: it was cut short or changed after it was built; copy or build it again")

// Encode writes the bundle's file. The same model always gives the same bytes.
func (b *Rulebook) Encode() ([]byte, error) {
	// A buffer that grew by steps would copy a large table several times.
	room := headerBytes + 3*len(b.Code.Script) + len(b.Code.Map)
	for _, t := range b.Tables {
		room += t.Rows.roughBytes()
	}
	model := bytes.NewBuffer(make([]byte, headerBytes+4, min(room, MaxBytes)+4))
	if err := json.MarshalWrite(model, b, json.Deterministic(true)); err != nil {
		return nil, err
	}
	if model.Len()+2*4+len(b.Code.Script)+len(b.Code.Map) > MaxBytes {
		return nil, ErrTooLarge
	}
	file := appendPart(appendPart(model.Bytes(), b.Code.Script), b.Code.Map)
	binary.BigEndian.PutUint32(file[copy(file, magic):], FormatVersion)
	binary.BigEndian.PutUint32(file[headerBytes:], uint32(model.Len()-headerBytes-4))
	sum := sha256.Sum256(file[headerBytes:])
	copy(file[headerBytes-sha256.Size:], sum[:])
	return file, nil
}

func appendPart(file []byte, part string) []byte {
	return append(binary.BigEndian.AppendUint32(file, uint32(len(part))), part...)
}

// Decode reads a bundle's file, trusting none of it: the model that it returns is linked and has passed Check.
func Decode(file []byte) (*Rulebook, error) {
	parts, hash, err := split(file)
	if err != nil {
		return nil, err
	}
	b := &Rulebook{Code: &Code{Script: string(parts[1]), Map: string(parts[2])}, Hash: hash}
	if err := b.unmarshal(parts[0]); err != nil {
		return nil, err
	}
	return b.checked()
}

// Reread is Decode for the file that Encode has just written, so that a build tests the model that a server
// will read. It shares the script and the tables, which are most of a large file, and come back as they went in.
func (b *Rulebook) Reread(file []byte) (*Rulebook, error) {
	model := file[headerBytes+4:][:binary.BigEndian.Uint32(file[headerBytes:])]
	read := &Rulebook{Code: b.Code, Hash: hex.EncodeToString(file[headerBytes-sha256.Size : headerBytes])}
	skipRows := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *Rows) error { return dec.SkipValue() })
	if err := read.unmarshal(model, skipRows); err != nil {
		return nil, err
	}
	read.Tables = b.Tables
	return read.checked()
}

func (b *Rulebook) unmarshal(model []byte, others ...*json.Unmarshalers) error {
	inOrder := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, value *any) (err error) {
		*value, err = ordered.ReadValue(dec)
		return err
	})
	readers := json.WithUnmarshalers(json.JoinUnmarshalers(append(others, inOrder)...))
	if err := json.Unmarshal(model, b, json.RejectUnknownMembers(true), readers); err != nil {
		return fmt.Errorf("the bundle's model cannot be read: %w", err)
	}
	return nil
}

func (b *Rulebook) checked() (*Rulebook, error) {
	if problems := b.Check(); len(problems) > 0 {
		return nil, fmt.Errorf("the bundle's model is not sound: %s", problems[0])
	}
	return b, nil
}

func split(file []byte) (parts [3][]byte, hash string, err error) {
	switch {
	case !bytes.HasPrefix(file, []byte(magic)):
		return parts, "", errors.New("this is not a bundle; `fabledc build` makes one, in dist/")
	case len(file) > MaxBytes:
		return parts, "", ErrTooLarge
	case len(file) < headerBytes:
		return parts, "", errDamaged
	}
	if version := binary.BigEndian.Uint32(file[len(magic):]); version > FormatVersion {
		return parts, "", fmt.Errorf("the bundle has the newer format %d, and this release reads up to %d; upgrade fabledc",
			version, FormatVersion)
	} else if version == 0 {
		return parts, "", errDamaged
	}
	rest := file[headerBytes:]
	sum := sha256.Sum256(rest)
	if !bytes.Equal(sum[:], file[headerBytes-sha256.Size:headerBytes]) {
		return parts, "", errDamaged
	}
	for i := range parts {
		if len(rest) < 4 || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-4) {
			return parts, "", errDamaged
		}
		end := 4 + int(binary.BigEndian.Uint32(rest))
		parts[i], rest = rest[4:end], rest[end:]
	}
	if len(rest) > 0 {
		return parts, "", errDamaged
	}
	return parts, hex.EncodeToString(sum[:]), nil
}
