package sandbox

// Budget is the steps of one action. A step stands for up to about 80 ns of work or 28 bytes
// of memory. What a rule is charged is part of its behaviour: a change to any price or limit
// needs a new runtime.Edition. The prices of syntax are in instrument.go.
const Budget = 2_000_000

// What takes more than one step.
const (
	stepsCall     = 4   // from the host
	stepsBinding  = 2   // to leave the sandbox and come back
	stepsArgument = 12  // that is spread into a call, as goja copies its whole stack for each thousand
	stepsFrame    = 100 // past freeFrames
	stepsRow      = 2   // of a table

	stepsArray      = 20 // an empty one
	stepsItem       = 2  // that is added to one
	stepsLoop       = 2  // to start through the items
	stepsGapSkipped = 2  // times gapSteps, where no callback pays
	stepsSpread     = 4
	stepsIterator   = 8
	stepsIterated   = 3 // each item from one
	stepsFarWrite   = 4 // past maxGap, or to a length

	stepsObject    = 20 // with up to smallObject properties
	stepsKey       = 5  // a further property, or an entry of a Map or Set
	stepsMember    = 2  // that is copied in or frozen
	stepsListing   = 4  // of an object's keys
	stepsListed    = 3  // each of those
	stepsDelete    = 3
	stepsPrimitive = 4 // to turn an object into a text or a number

	stepsText, stepsConcat, stepsFromCodes = 2, 4, 4 // to make a text, besides its characters
	stepsSearch, stepsMatch                = 2, 2
	stepsRewrite, stepsCollate             = 6, 6 // besides a step for each character

	stepsConversion                  = 2     // of a text to a number
	stepsParse, stepsParsedChar      = 10, 2 // by parseInt and parseFloat
	stepsSlowParse                   = 500   // past quickDigits, or with an exponent
	stepsFraction                    = 4     // to write one as a text
	stepsFormat, stepsDigit          = 15, 4 // by toFixed and its like
	stepsPower                       = 2
	stepsLongPower, stepsExponentBit = 10, 6 // where the result needs rounding
)

// How much of some work one step pays for.
const (
	charsScanned    = 4
	charsCopied     = 8
	charsCompared   = 32
	pairsSearched   = 64 // of characters, in a search for a text
	itemsMoved      = 2
	gapsRead        = 2
	keysSearched    = 8
	keysMoved       = 128 // to keep numeric keys in order
	columnsSearched = 16
	levelsSearched  = 16 // of a value, for one that holds itself
	bitsFormatted   = 2  // of a number's exponent
	bitsDivided     = 4
)

// Limits, and the sizes past which things cost more.
const (
	maxExact  = 1 << 53 // past this, numbers skip integers
	maxCount  = 1 << 30
	maxDigits = 100
	maxText   = 250_000 // UTF-16 units
	maxItems  = 250_000
	maxGap    = 4096 // an array may have gaps only below this index, past which goja would store it in a slow form
	maxFrames = 1000 // of one Call, where slotsPerFrame variables or arguments count as one more
	maxNested = 200  // built-ins that are running inside one another in one Call

	slotsPerFrame = 64
	freeFrames    = 50 // a derived field runs on top of its reader's stack, so charging for deep ones bounds the total
	smallObject   = 8
	quickDigits   = 18
)
