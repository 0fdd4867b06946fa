package rulebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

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

	lengthBytes = 4
	hashStart   = len(magic) + lengthBytes
	headerBytes = hashStart + sha256.Size
	modelStart  = headerBytes + lengthBytes

	roughFrameworkBytes = 6 << 10
)

// ErrTooLarge is the error of a bundle past MaxBytes.
var ErrTooLarge = errors.New("the bundle is larger than the limit of 128 MiB")

var errDamaged = errors.New("the bundle is damaged: it was cut short or changed after it was built; copy or build it again")

// Encode writes the bundle's file. The same model always gives the same bytes.
func (b *Rulebook) Encode() ([]byte, error) {
	model, err := b.marshal()
	if err != nil {
		return nil, err
	}
	return seal(model, b.Code)
}

// marshal gives the start of a file: room for its header, and the model.
func (b *Rulebook) marshal() ([]byte, error) {
	// A buffer that grew by steps would copy a large table several times.
	room := modelStart + roughFrameworkBytes*len(b.Frameworks)
	for _, t := range b.Tables {
		room += t.Rows.roughBytes()
	}
	start := bytes.NewBuffer(make([]byte, modelStart, min(room, MaxBytes)))
	if err := json.MarshalWrite(start, b, json.Deterministic(true)); err != nil {
		return nil, err
	}
	if start.Len() > MaxBytes {
		return nil, ErrTooLarge
	}
	return start.Bytes(), nil
}

// seal adds the code and the header to the start of a file.
func seal(start []byte, code *Code) ([]byte, error) {
	rest := 2*lengthBytes + len(code.Script) + len(code.Map)
	if len(start)+rest > MaxBytes {
		return nil, ErrTooLarge
	}
	file := appendPart(appendPart(slices.Grow(start, rest), code.Script), code.Map)
	copy(file, magic)
	binary.BigEndian.PutUint32(file[len(magic):], FormatVersion)
	binary.BigEndian.PutUint32(file[headerBytes:], uint32(len(start)-modelStart))
	sum := sha256.Sum256(file[headerBytes:])
	copy(file[hashStart:], sum[:])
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

// A Draft is a bundle that lacks only its code, so that a build can make it while the rules compile.
type Draft struct {
	start []byte
	model *Rulebook
}

// Draft encodes the model and reads it back, so that a build tests what a server will read.
// It shares the tables, which are most of a large file, and come back as they went in.
func (b *Rulebook) Draft() (*Draft, error) {
	start, err := b.marshal()
	if err != nil {
		return nil, err
	}
	read := &Rulebook{}
	skipRows := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *Rows) error { return dec.SkipValue() })
	if err := read.unmarshal(start[modelStart:], skipRows); err != nil {
		return nil, err
	}
	read.Tables = b.Tables
	read, err = read.checked()
	return &Draft{start, read}, err
}

// Finish gives the file that Encode would write, and the model that Decode would read from it.
func (d *Draft) Finish(code *Code) ([]byte, *Rulebook, error) {
	file, err := seal(d.start, code)
	if err != nil {
		return nil, nil, err
	}
	d.model.Code, d.model.Hash = code, hex.EncodeToString(file[hashStart:headerBytes])
	return file, d.model, nil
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
	if !bytes.Equal(sum[:], file[hashStart:headerBytes]) {
		return parts, "", errDamaged
	}
	for i := range parts {
		if len(rest) < lengthBytes || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-lengthBytes) {
			return parts, "", errDamaged
		}
		end := lengthBytes + int(binary.BigEndian.Uint32(rest))
		parts[i], rest = rest[lengthBytes:end], rest[end:]
	}
	if len(rest) > 0 {
		return parts, "", errDamaged
	}
	return parts, hex.EncodeToString(sum[:]), nil
}
