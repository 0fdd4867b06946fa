package dice

import (
	"strconv"
	"strings"
)

// A Roll is a total, with every die that led to it.
type Roll struct {
	Expr  string `json:"expr"`
	Total int64  `json:"total"`
	Pools []Pool `json:"pools,omitempty"` // in the order rolled
}

// A Pool holds the dice of one term, such as 4d6kh3.
type Pool struct {
	Expr  string `json:"expr"`
	Label string `json:"label,omitempty"`
	Sides int32  `json:"sides"`          // 3 for Fate dice
	Fate  bool   `json:"fate,omitzero"`  // the faces are -1, 0 and 1
	Count bool   `json:"count,omitzero"` // only says how many dice a later pool has
	Dice  []Die  `json:"dice"`           // one for each face drawn, in order
}

// A Die is one face drawn, and what happened to it.
type Die struct {
	Face int32 `json:"face"`
	// Value is the die's worth after compounding, penetration and clamps.
	Value      int32 `json:"value"`
	Rerolled   bool  `json:"rerolled,omitzero"`   // replaced by the next die
	Exploded   bool  `json:"exploded,omitzero"`   // brought the next die
	Compounded bool  `json:"compounded,omitzero"` // is part of an earlier die's Value
	Dropped    bool  `json:"dropped,omitzero"`    // alone, or with its member of a group
	Success    bool  `json:"success,omitzero"`
	Failure    bool  `json:"failure,omitzero"`
}

// Kept reports whether the die's Value counts towards the total.
func (d Die) Kept() bool { return isKept(&d) }

// isKept spares the loops of a roll a copy of each die.
func isKept(d *Die) bool { return bit(d.Rerolled)|bit(d.Compounded)|bit(d.Dropped) == 0 }

// Kept returns the values of the kept dice, in the order rolled. It leaves out
// dice that only said how many others to roll.
func (r Roll) Kept() []int {
	kept := make([]int, 0, r.size())
	for _, pool := range r.Pools {
		for _, die := range pool.Dice {
			if die.Kept() && !pool.Count {
				kept = append(kept, int(die.Value))
			}
		}
	}
	return kept
}

// Draws returns every face in the order drawn. Scripted replays the roll from them.
func (r Roll) Draws() []int {
	draws := make([]int, 0, r.size())
	for _, pool := range r.Pools {
		for _, die := range pool.Dice {
			draws = append(draws, int(die.Face))
		}
	}
	return draws
}

func (r Roll) size() (n int) {
	for _, pool := range r.Pools {
		n += len(pool.Dice)
	}
	return n
}

// String shows the roll on one line, as in "4d6kh3+1: [5, 3, 1 dropped, 6] = 15".
func (r Roll) String() string {
	var b strings.Builder
	b.WriteString(r.Expr)
	if len(r.Pools) > 0 {
		b.WriteByte(':')
	}
	for _, pool := range r.Pools {
		b.WriteString(" [")
		if pool.Label != "" {
			b.WriteString(pool.Label + ": ")
		}
		for i, die := range pool.Dice {
			if i > 0 {
				b.WriteString(", ")
			}
			b.WriteString(die.String())
		}
		b.WriteByte(']')
	}
	b.WriteString(" = " + strconv.FormatInt(r.Total, 10))
	return b.String()
}

// String shows the face and what happened to it, as in "6!", "1 as 2" or "3 dropped".
func (d Die) String() string {
	text := strconv.Itoa(int(d.Face))
	if d.Exploded {
		text += "!"
	}
	if d.Value != d.Face {
		text += " as " + strconv.Itoa(int(d.Value))
	}
	switch {
	case d.Rerolled:
		return text + " rerolled"
	case d.Compounded:
		return text + " compounded"
	case d.Dropped:
		return text + " dropped"
	}
	if d.Success {
		text += " success"
	}
	if d.Failure {
		text += " failure"
	}
	return text
}
