package dice

// A rate estimates one step of work on counts of some number of machine words.
type rate struct{ fixed, perWord, perSquare float64 }

func (r rate) of(words float64) float64 { return r.fixed + r.perWord*words + r.perSquare*words*words }

// Nanoseconds for each entry, state or makeup that is handled, fitted to profiles.
var (
	remapRate    = rate{fixed: 200, perWord: 2}
	productRate  = rate{fixed: 60, perWord: 2} // for the words of the operands multiplied, plus those of the result
	mixRate      = rate{fixed: 300, perWord: 2}
	termRate     = rate{fixed: 80, perWord: 1} // a term of a recurrence
	makeupRate   = rate{fixed: 2000, perSquare: 3}
	finishRate   = rate{fixed: 500, perWord: 100, perSquare: 1}
	moveRate     = rate{fixed: 500, perWord: 20}
	divisionRate = rate{perSquare: 4}
	printingRate = rate{fixed: 1000, perWord: 60, perSquare: 2} // a count in decimal
)

// Nanoseconds, where the size of the counts matters little.
const (
	planCost     = 500  // setting up one plan
	sortCost     = 200  // an entry that is sorted or scanned
	newEntryCost = 1000 // an entry that a map gains
	walkCost     = 2000 // setting up one walk
	visitCost    = 300  // a face that a walk visits
	turnCost     = 5    // and each list of states that it offers the face to
	stateCost    = 3000 // a state that a walk gains
	doublingCost = 500  // a total that doubling would make
	makeupCost   = 25   // a makeup that is listed
	cutCost      = 3    // and each cut that is applied to it
	compareCost  = 50   // two members of a group that are compared
)

// lookUpCost is that of finding a value in a map, which rises as the map leaves the processor's caches.
func lookUpCost(entries float64) float64 {
	const cached, uncached, entriesPerNanosecond = 30, 300, 1000
	return min(uncached, cached+float64(int64(entries)/entriesPerNanosecond))
}

// Bytes of memory.
const (
	wordBytes     = 8
	sliceBytes    = 24
	mapEntryBytes = 120
	packedBytes   = 40 // for each word of a long multiplication
	printedBytes  = 100
	visitBytes    = 50
)

var (
	entryBytes  = rate{fixed: 80, perWord: wordBytes}
	makeupBytes = rate{fixed: 200, perWord: 2 * wordBytes}
)

// wordsFor gives the 64-bit words of a number, alike on every machine.
func wordsFor(bits int) float64 { return float64(bits/64 + 1) }
