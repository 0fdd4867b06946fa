package scenario

import (
	"hash/fnv"
	"math/rand/v2"

	"fabled.example/fabledc/dice"
)

// A shuffler gives the draws of dice.shuffle. They depend only on the seed, on the sheet's name and on how many
// of that sheet's moves have shuffled before. So other steps, dice and sheets can change and leave a deck as it is.
type shuffler struct {
	seed   uint64
	counts map[string]uint64 // by sheet, the moves that shuffled and went through
	used   bool

	sheet  string
	draws  []int       // the move's scripted ones that are left
	source dice.Source // nil until the move draws
}

// begin starts a move of a sheet.
func (s *shuffler) begin(sheet string, draws []int) dice.Source {
	s.sheet, s.draws, s.source = sheet, draws, nil
	return s
}

// Face takes the next scripted draw, if there is one and the list being shuffled has room for it.
func (s *shuffler) Face(low, high int) (int, error) {
	if s.source == nil {
		name := fnv.New64a()
		name.Write([]byte(s.sheet))
		s.source = dice.Seeded(rand.NewPCG(s.seed, name.Sum64()+s.counts[s.sheet]).Uint64())
		s.used = true
	}
	if len(s.draws) > 0 {
		draw := s.draws[0]
		s.draws = s.draws[1:]
		if low <= draw && draw <= high {
			return draw, nil
		}
	}
	return s.source.Face(low, high)
}

// end is told how the move ended.
func (s *shuffler) end(err error) {
	if s.source == nil || err != nil {
		return
	}
	if s.counts == nil {
		s.counts = map[string]uint64{}
	}
	s.counts[s.sheet]++
}
