package store

import (
	"errors"
	"fmt"
	"slices"
)

// maxGroup bounds the commits that share one transaction.
const maxGroup = 128

// A pending commit waits in a lane: a queue whose commits are written one group after another.
type pending struct {
	statements []Statement
	done       chan error
}

// Commit writes the statements together or not at all, and returns once they are on disk.
// Commits that arrive while another is being written share the next transaction, and so one
// wait for the disk. After any error but ErrConflict, the statements may have been written.
func (s *Store) Commit(campaign string, statements ...Statement) error {
	p := &pending{statements, make(chan error, 1)}
	lane := s.lane(campaign)
	s.mu.Lock()
	queue, busy := s.lanes[lane]
	if busy {
		queue = append(queue, p)
	}
	s.lanes[lane] = queue
	s.mu.Unlock()
	if !busy {
		s.write([]*pending{p})
		if group := s.next(lane); group != nil {
			go s.drain(lane, group)
		}
	}
	err := <-p.done
	if err == nil && campaign != "" {
		s.changed(campaign)
		s.announce(campaign)
	}
	return err
}

// drain writes a lane's groups until it is empty.
func (s *Store) drain(lane string, group []*pending) {
	for ; group != nil; group = s.next(lane) {
		s.write(group)
	}
}

// next takes a lane's waiting commits, or frees the lane if there are none.
func (s *Store) next(lane string) []*pending {
	s.mu.Lock()
	defer s.mu.Unlock()
	queue := s.lanes[lane]
	if len(queue) == 0 {
		delete(s.lanes, lane)
		return nil
	}
	n := min(len(queue), maxGroup)
	s.lanes[lane] = queue[n:]
	return queue[:n]
}

// write commits a group in one transaction. If that conflicts, it tries each half by itself, in order.
func (s *Store) write(group []*pending) {
	statements := slices.Clip(group[0].statements)
	for _, p := range group[1:] {
		statements = append(statements, p.statements...)
	}
	err := s.classify(s.commit(statements))
	// Only a conflict proves that nothing was written, so nothing else is tried again.
	if errors.Is(err, ErrConflict) && len(group) > 1 {
		s.write(group[:len(group)/2])
		s.write(group[len(group)/2:])
		return
	}
	if !errors.Is(err, ErrConflict) {
		s.failing.Store(err != nil)
	}
	for _, p := range group {
		p.done <- err
	}
}

func (s *Store) classify(err error) error {
	if s.isConflict(err) {
		return fmt.Errorf("%w: %w", ErrConflict, err)
	}
	return err
}

// Broadcast tells this server and the others of a commit that may have changed any campaign.
func (s *Store) Broadcast() {
	s.changed("")
	s.announce("")
}
