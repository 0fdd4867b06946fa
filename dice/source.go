package dice

import (
	cryptorand "crypto/rand"
	"fmt"
	"math"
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

// A filler is a source that cannot fail, and draws many like dice in one call.
type filler interface {
	// fill sets each die's Face and Value, and returns their sum.
	fill(dice []Die, faces span) int64
}

// show makes the die show a face, which it returns.
func show(die *Die, face int64) int64 {
	die.Face, die.Value = int32(face), int32(face)
	return face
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
	offset, _ := scale(c.fair(high-low+1), high-low+1)
	return low + offset, nil
}

// fair returns random bits that scale accepts for n.
func (c *cipher) fair(n int) uint64 {
	for {
		random := c.Uint64()
		if _, ok := scale(random, n); ok {
			return random
		}
	}
}

// fill picks one of all the ways that a batch of dice can fall. Multiplying
// by the number of faces then lifts out that pick's digits, one for each die.
func (c *cipher) fill(dice []Die, faces span) (sum int64) {
	size := uint64(faces.size())
	batch, ways := 0, uint64(1)
	for ; batch < len(dice) && ways < math.MaxInt>>4/maxFaces; batch++ {
		ways *= size
	}
	for len(dice) > 0 {
		random, next := c.fair(int(ways)), dice[:min(batch, len(dice))]
		for i := range next {
			var offset uint64
			offset, random = bits.Mul64(random, size)
			sum += show(&next[i], faces.lo+int64(offset))
		}
		dice = dice[len(next):]
	}
	return sum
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
		if offset, ok := scale(s.next(), high-low+1); ok {
			return low + offset, nil
		}
	}
}

func (s *splitMix) fill(dice []Die, faces span) (sum int64) {
	local, size := *s, int(faces.size())
	for i := 0; i < len(dice); {
		if offset, ok := scale(local.next(), size); ok {
			sum += show(&dice[i], faces.lo+int64(offset))
			i++
		}
	}
	*s = local
	return sum
}

func (s *splitMix) next() uint64 {
	s.state += 0x9e3779b97f4a7c15
	z := s.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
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
		return 0, fmt.Errorf("too few scripted dice: %d given, and a %s is still to be rolled; add its face",
			len(s.faces), dieName(low, high))
	}
	face := s.faces[s.used]
	if face < low || face > high {
		return 0, fmt.Errorf("scripted die %d is %d, which a %s cannot show; use a face from %d to %d",
			s.used+1, face, dieName(low, high), low, high)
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
