package dice

// Work is estimated in nanoseconds of a modest processor. It is never timed,
// so an expression that is accepted on one machine is accepted on all.
const (
	stepCost     = 100 // handling one value of a set
	parseBudget  = 1e7
	totalsBudget = 3e8
	oddsBudget   = 6e9
	eagerBudget  = 4e8 // the part of it that may be spent before a refusal
	memoryBudget = 4e8 // bytes; the garbage collector may double them
)

// A budget limits the work done on one expression. Once it is exceeded,
// functions return early, with results that the caller must discard.
type budget struct {
	limit, spent float64
	depth        int // how often a die may explode
}

// afford charges for work about to be done, and reports whether it may be.
func (b *budget) afford(cost float64) bool {
	b.spent += cost
	return !b.exceeded()
}

func (b *budget) exceeded() bool { return b.spent > b.limit }
