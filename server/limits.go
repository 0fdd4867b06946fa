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
// Those by address spare loopback and Options.Proxies, and count the clients that these forward for instead.
type Limits struct {
	Body             int64         // bytes in a JSON body: 1 MiB
	Rate             float64       // requests a second from one member, on average
	Burst            int           // requests at once from one member, above that rate: 2,000
	StreamsPerMember int           // open event streams: 1,024
	Streams          int           // open event streams in all: 16,384
	Slow             time.Duration // to send a request's head or its body, or take an answer or an event: 30 s

	AddressRate           float64 // requests a second with no valid token from one address, on average: 100
	AddressBurst          int     // such requests at once: 5,000
	ConnectionsPerAddress int     // open ones, under Serve: 256
	Connections           int     // open ones in all, under Serve: 20,000
}

func (l *Limits) fillIn() {
	*l = Limits{
		Body:             cmp.Or(l.Body, 1<<20),
		Rate:             cmp.Or(l.Rate, DefaultRate),
		Burst:            cmp.Or(l.Burst, 2000),
		StreamsPerMember: cmp.Or(l.StreamsPerMember, 1024),
		Streams:          cmp.Or(l.Streams, 16384),
		Slow:             cmp.Or(l.Slow, 30*time.Second),

		AddressRate:           cmp.Or(l.AddressRate, 100),
		AddressBurst:          cmp.Or(l.AddressBurst, 5000),
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 256),
		Connections:           cmp.Or(l.Connections, 20_000),
	}
}

// chargeCaller counts a request against its member or share link, in place of its address.
func (s *Server) chargeCaller(r *http.Request, caller string) error {
	if !s.callers.take(caller, 1) {
		return campaign.Problemf(http.StatusTooManyRequests, "too-many-requests",
			"One member may make %g requests a second, in bursts of %d. Wait a moment.", s.callers.rate, s.callers.burst)
	}
	s.refundAddress(r)
	return nil
}

func (s *Server) holdStream(caller string) (release func(), err error) {
	if release := s.callers.hold(caller); release != nil {
		return release, nil
	}
	return nil, campaign.Problemf(http.StatusTooManyRequests, "too-many-streams",
		"One member may have %d event streams open, and the server %d. Close one first.", s.callers.each, s.callers.all)
}

// fewQuotas are not worth sweeping for idle ones.
const fewQuotas = 1024

// quotas count, by name, the requests that are made and the streams or connections that are held open.
type quotas struct {
	rate      float64
	burst     int
	each, all int // the most that may be held

	mu      sync.Mutex
	byName  map[string]*quota
	sweepAt int // the number of quotas at which the idle ones are forgotten
	held    int
}

type quota struct {
	requests *rate.Limiter
	held     int
}

// of finds or starts a quota. The mutex must be held.
func (q *quotas) of(name string) *quota {
	if found := q.byName[name]; found != nil {
		return found
	}
	if q.byName == nil {
		q.byName = map[string]*quota{}
	}
	if len(q.byName) >= q.sweepAt {
		maps.DeleteFunc(q.byName, func(_ string, each *quota) bool {
			return each.held == 0 && each.requests.Tokens() >= float64(q.burst)
		})
		q.sweepAt = 2*len(q.byName) + fewQuotas
	}
	q.byName[name] = &quota{requests: rate.NewLimiter(rate.Limit(q.rate), q.burst)}
	return q.byName[name]
}

// take counts some requests, if they are within the rate. A negative number gives them back.
func (q *quotas) take(name string, requests int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.of(name).requests.AllowN(time.Now(), requests)
}

// hold counts one more as open until release is called, or returns nil if that would be too many.
func (q *quotas) hold(name string) (release func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	mine := q.of(name)
	if mine.held >= q.each || q.held >= q.all {
		return nil
	}
	mine.held++
	q.held++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		mine.held--
		q.held--
	}
}
