package dice

// Work is estimated in nanoseconds of a modest processor. It is never timed,
// so an expression that is accepted on one machine is accepted on all.
const (
	stepCost    = 100 // handling one value of a set
	parseBudget = 1e7
	totalBudget = 1e9
)

// A budget limits the work done on one expression. Once it is exceeded,
// functions return early, with results that the caller must discard.
type budget struct{ limit, spent float64 }

// afford charges for work about to be done, and reports whether it may be.
func (b *budget) afford(cost float64) bool {
	b.spent += cost
	return !b.exceeded()
}

func (b *budget) exceeded() bool { return b.spent > b.limit }
