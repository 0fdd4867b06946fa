package store

// Broadcast tells this server and the others of a commit that may have changed any campaign.
func (s *Store) Broadcast() {
	s.changed("")
	s.announce("")
}
