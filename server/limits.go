package server

import (
	"cmp"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"fabled.example/fabledc/internal/campaign"
)

// DefaultRate is that of Limits.Rate.
const DefaultRate = 200

// Limits bound what one caller can take from a server. A zero stands for the default.
type Limits struct {
	Body             int64         // bytes in a JSON body: 1 MiB
	Rate             float64       // requests a second from one member, on average
	Burst            int           // requests at once from one member, above that rate: 2,000
	StreamsPerMember int           // open event streams: 1,024
	Streams          int           // open event streams in all: 16,384
	Slow             time.Duration // to send a request's head or its body, or take an answer or an event: 30 s
}

func (l *Limits) fillIn() {
	*l = Limits{
		Body:             cmp.Or(l.Body, 1<<20),
		Rate:             cmp.Or(l.Rate, DefaultRate),
		Burst:            cmp.Or(l.Burst, 2000),
		StreamsPerMember: cmp.Or(l.StreamsPerMember, 1024),
		Streams:          cmp.Or(l.Streams, 16384),
		Slow:             cmp.Or(l.Slow, 30*time.Second),
	}
}

// fewCallers are not worth sweeping for idle ones.
const fewCallers = 1024

// quotas count what each caller is using.
type quotas struct {
	limits Limits

	mu      sync.Mutex
	callers map[string]*quota
	sweepAt int // the number of callers at which the idle ones are forgotten
	streams int
}

type quota struct {
	requests *rate.Limiter
	streams  int
}

// of finds or starts a caller's quota. The mutex must be held.
func (q *quotas) of(caller string) *quota {
	if found := q.callers[caller]; found != nil {
		return found
	}
	if q.callers == nil {
		q.callers = map[string]*quota{}
	}
	if len(q.callers) >= q.sweepAt {
		maps.DeleteFunc(q.callers, func(_ string, each *quota) bool {
			return each.streams == 0 && each.requests.Tokens() >= float64(q.limits.Burst)
		})
		q.sweepAt = 2*len(q.callers) + fewCallers
	}
	q.callers[caller] = &quota{requests: rate.NewLimiter(rate.Limit(q.limits.Rate), q.limits.Burst)}
	return q.callers[caller]
}

func (q *quotas) request(caller string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.of(caller).requests.Allow() {
		return campaign.Problemf(http.StatusTooManyRequests, "too-many-requests",
			"One member may make %g requests a second, in bursts of %d. Wait a moment.", q.limits.Rate, q.limits.Burst)
	}
	return nil
}

func (q *quotas) stream(caller string) (release func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	mine := q.of(caller)
	if mine.streams >= q.limits.StreamsPerMember || q.streams >= q.limits.Streams {
		return nil, campaign.Problemf(http.StatusTooManyRequests, "too-many-streams",
			"One member may have %d event streams open, and the server %d. Close one first.",
			q.limits.StreamsPerMember, q.limits.Streams)
	}
	mine.streams++
	q.streams++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		mine.streams--
		q.streams--
	}, nil
}
