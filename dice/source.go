package dice

import (
	cryptorand "crypto/rand"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"sync"
)

// A Source supplies the faces of dice.
type Source interface {
	// Face returns a face from low to high, both included. A Fate die asks
	// for one from -1 to 1.
	Face(low, high int) (int, error)
}

// Crypto returns a source that nobody can predict: the ChaCha8 cipher, keyed by
// the operating system's generator. It is safe for concurrent use.
func Crypto() Source { return cryptoSource{} }

type cryptoSource struct{}

func (cryptoSource) Face(low, high int) (int, error) {
	c := ciphers.Get().(*cipher)
	defer ciphers.Put(c)
	return c.Face(low, high)
}

// ciphers lends each roll a generator of its own, so that rolls share no lock.
var ciphers = sync.Pool{New: func() any {
	var key [32]byte
	_, _ = cryptorand.Read(key[:]) // documented never to fail
	c := new(cipher)
	c.Seed(key)
	return c
}}

type cipher struct{ rand.ChaCha8 }

func (c *cipher) Face(low, high int) (int, error) {
	for {
		if offset, ok := scale(c.Uint64(), high-low+1); ok {
			return low + offset, nil
		}
	}
}

// scale maps random bits to one of n numbers, by Lemire's method. It rejects
// the few values that would favour some numbers.
func scale(random uint64, n int) (int, bool) {
	size := uint64(n)
	offset, rest := bits.Mul64(random, size)
	return int(offset), rest >= size || rest >= -size%size
}

// Seeded returns a source whose faces depend on the seed alone, on every
// machine and in every release. It is not safe for concurrent use.
func Seeded(seed uint64) Source { return &splitMix{seed} }

// splitMix is the SplitMix64 generator. Stored seeds rely on its exact stream.
type splitMix struct{ state uint64 }

func (s *splitMix) Face(low, high int) (int, error) {
	for {
		s.state += 0x9e3779b97f4a7c15
		z := s.state
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		if offset, ok := scale(z^z>>31, high-low+1); ok {
			return low + offset, nil
		}
	}
}

// A Script is a source that gives faces from a list.
type Script struct {
	faces []int
	used  int
}

// Scripted returns a source that gives these faces in order, and then fails.
func Scripted(faces ...int) *Script { return &Script{faces: faces} }

// Remaining returns the number of faces not yet given.
func (s *Script) Remaining() int { return len(s.faces) - s.used }

// Face gives the next face. It fails if none is left, or the die lacks it.
func (s *Script) Face(low, high int) (int, error) {
	if s.Remaining() == 0 {
		return 0, fmt.Errorf("too few scripted dice: %d given, and a %s is still to be rolled; add its face", len(s.faces), dieName(low, high))
	}
	face := s.faces[s.used]
	if face < low || face > high {
		return 0, fmt.Errorf("scripted die %d is %d, which a %s cannot show; use a face from %d to %d", s.used+1, face, dieName(low, high), low, high)
	}
	s.used++
	return face, nil
}

func dieName(low, high int) string {
	if low < 0 {
		return "dF"
	}
	return fmt.Sprintf("d%d", high)
}
