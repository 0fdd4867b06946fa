package server

// Patterns lists the server's routes, for the tests outside this package.
func (s *Server) Patterns() []string { return s.mux.patterns }
