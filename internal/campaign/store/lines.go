package store

import (
	"context"
	"slices"
)

// Reported stands before a member or a wildcard in the audience of a line that it is enough to know its tree for.
const Reported = "+"

// scanFactor is how many lines a page looks at in the log's order, for each that it holds.
const scanFactor = 4

// mayHave picks the trees whose lines of the audience $6 a player, whose pattern is $5, may have now.
const mayHave = `removed = 0 AND (seen = 1 AND $6 LIKE '` + Reported + `%' OR ` + sharedWith + `)`

// Lines reads the entries whose lines a reader was told. A player gets none about a tree that they may not have now.
func Lines(ctx context.Context, from Querier, campaign string, r Reader, w Window) (p Page, err error) {
	// Every query ends at the same entry, or a line could commit between two of them and be missed.
	var last int64
	if _, err := get(ctx, from, stmt(`SELECT seq FROM campaigns WHERE id = $1`, campaign), &last); err != nil {
		return p, err
	}
	w.Before = min(w.Before, last+1)
	role := EveryMember
	if r.GM {
		role = EveryGM
	}
	audiences := []string{EveryMember, role, r.ID, Reported + r.ID, Reported + role, Reported + EveryMember}
	search := &lineSearch{from: from, campaign: campaign, reader: r, window: w}
	for _, who := range slices.Compact(slices.Clone(audiences)) {
		if err := search.inOrder(ctx, who); err != nil {
			return p, err
		}
	}
	text := `SELECT seq, body, EXISTS (SELECT 1 FROM audiences WHERE campaign = $1 AND who IN ($2, $3, $4, $5, $6, $7)
			AND seq = (SELECT seq FROM entries WHERE tree = e.tree AND undoes = e.version AND campaign = $1))
		FROM entries e WHERE campaign = $1 AND seq IN ({list}) ORDER BY seq ` + order(w.Newest)
	for seqs := range slices.Chunk(search.found, maxListed) {
		args := []any{campaign}
		for _, who := range audiences {
			args = append(args, who)
		}
		var e Entry
		if err := p.scan(ctx, from, among(text, seqs, args...), &e, &e.Seq, &e.Body, &e.Undone); err != nil || p.Cut {
			return p, err
		}
	}
	return p, nil
}

// A lineSearch gathers the seqs of one page of the log.
type lineSearch struct {
	from     Querier
	campaign string
	reader   Reader
	window   Window // narrowed, once the page is full, to the seqs that could still displace one
	found    []int64
}

// add keeps the seqs that are nearer than those found so far.
func (s *lineSearch) add(seqs []int64) {
	s.found = append(s.found, seqs...)
	slices.Sort(s.found)
	s.found = slices.Compact(s.found)
	if s.window.Newest {
		slices.Reverse(s.found)
	}
	if len(s.found) < s.window.Limit {
		return
	}
	s.found = s.found[:s.window.Limit]
	if edge := s.found[len(s.found)-1]; s.window.Newest {
		s.window.After = edge
	} else {
		s.window.Before = edge
	}
}

// inOrder looks at an audience's nearest lines. If too many are about trees that the reader may not read, it goes byTree.
func (s *lineSearch) inOrder(ctx context.Context, who string) error {
	w := s.window
	if !s.reader.GM {
		w.Limit *= scanFactor
	}
	var row struct {
		seq      int64
		readable bool
	}
	// A GM's pattern is '%', and a GM keeps the lines of removed trees.
	query := w.Query(`SELECT seq, tree = '' OR $5 = '%'
			OR COALESCE((SELECT veiled < a.seq AND `+mayHave+` FROM trees WHERE campaign = $4 AND id = a.tree), FALSE)
		FROM audiences a WHERE campaign = $4 AND who = $6 AND seq > $1 AND seq < $2 ORDER BY seq {order} LIMIT $3`,
		s.campaign, s.reader.pattern(), who)
	rows, err := list(ctx, s.from, query, &row, &row.seq, &row.readable)
	var seqs []int64
	for _, row := range rows {
		if row.readable {
			seqs = append(seqs, row.seq)
		}
	}
	s.add(seqs)
	if err == nil && len(rows) == w.Limit && len(seqs) < s.window.Limit {
		return s.byTree(ctx, who)
	}
	return err
}

// byTree merges the lines of the trees that the reader may read, and the tray's. Its work
// grows with the number of those trees, and not with the lines of any other.
func (s *lineSearch) byTree(ctx context.Context, who string) error {
	const ofTree = `SELECT seq FROM audiences WHERE who = $6 AND campaign = $4 AND seq > $1 AND seq < $2 AND tree = `
	var row struct {
		tree string
		seq  int64 // of its nearest line
	}
	query := s.window.Query(`SELECT id, seq FROM (
			SELECT id, (`+ofTree+`t.id AND seq > t.veiled ORDER BY seq {order} LIMIT 1) AS seq
			FROM (SELECT id, veiled FROM trees WHERE campaign = $4 AND `+mayHave+` UNION ALL SELECT '', 0) t
		) heads WHERE seq IS NOT NULL ORDER BY seq {order} LIMIT $3`, s.campaign, s.reader.pattern(), who)
	heads, err := list(ctx, s.from, query, &row, &row.tree, &row.seq)
	for _, h := range heads {
		if err != nil || h.seq < s.window.After || h.seq > s.window.Before {
			break
		}
		var seqs []int64
		query := s.window.Query(ofTree+`$5 ORDER BY seq {order} LIMIT $3`, s.campaign, h.tree, who)
		seqs, err = list(ctx, s.from, query, &row.seq, &row.seq)
		s.add(seqs)
	}
	return err
}
