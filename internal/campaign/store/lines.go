package store

import (
	"context"
	"math"
	"slices"
	"strings"
)

// Reported stands before a member or a wildcard in the audience of a line that it is enough to know its tree for.
const Reported = "+"

// scanRounds is how many pages of lines a search looks at in the log's order, before it goes by tree.
const scanRounds = 4

// Conditions on a tree, for the player whose pattern is $5: that they read it, and that they know it.
const (
	readable = `removed = 0 AND ` + sharedWith
	known    = `removed = 0 AND (seen = 1 OR ` + sharedWith + `)`
)

// Lines reads the entries whose lines a reader was told. A player gets none that is only about trees they may not have now.
func Lines(ctx context.Context, from Querier, campaign string, r Reader, w Window) (p Page, err error) {
	search := &lineSearch{from: from, campaign: campaign, reader: r, window: w}
	if err := search.run(ctx); err != nil {
		return p, err
	}
	// Here and below, a subquery gives one value or NULL, as PostgreSQL may answer EXISTS by reading a whole campaign.
	text := `SELECT seq, body, (SELECT (SELECT 1 FROM audiences WHERE campaign = $1 AND seq = u.seq
				AND who IN (` + strings.Join(r.audiences("$2", "$3"), ", ") + `) LIMIT 1)
			FROM entries u WHERE tree = e.tree AND undoes = e.version AND campaign = $1) IS NOT NULL
		FROM entries e WHERE campaign = $1 AND seq IN ({list}) ORDER BY seq ` + order(w.Newest)
	for seqs := range slices.Chunk(search.found, maxListed) {
		var e Entry
		query := among(text, seqs, campaign, r.ID, Reported+r.ID)
		if err := p.scan(ctx, from, query, &e, &e.Seq, &e.Body, &e.Undone); err != nil || p.Cut {
			return p, err
		}
	}
	return p, nil
}

// audiences lists in SQL those that the reader is in, given the parameters for their own two.
func (r Reader) audiences(own, ownReported string) []string {
	all := []string{own, ownReported, `'` + EveryMember + `'`, `'` + Reported + EveryMember + `'`}
	if r.GM {
		all = append(all, `'`+EveryGM+`'`, `'`+Reported+EveryGM+`'`)
	}
	return all
}

// A lineSearch gathers the seqs of one page of the log.
type lineSearch struct {
	from     Querier
	campaign string
	reader   Reader
	window   Window // narrowed to the seqs that could still join the page
	found    []int64
}

// run looks at the nearest lines. If too many are about trees that the reader may not have, it goes byTree.
func (s *lineSearch) run(ctx context.Context) error {
	for range scanRounds {
		ended, err := s.inOrder(ctx)
		if err != nil || ended || len(s.found) == s.window.Limit {
			return err
		}
	}
	// Every query ends at the same entry, or a line could commit between two of them and be missed.
	c, _, err := GetCampaign(ctx, s.from, s.campaign)
	if err != nil {
		return err
	}
	s.window.Before = min(s.window.Before, c.Seq+1)
	for _, index := range []lineIndex{
		{linesOfTree, Reported + EveryMember, known},
		{linesOfTree, Reported + s.reader.ID, known},
		{linesReachingTree, Reported + s.reader.ID, known},
		{linesOfTree, EveryMember, readable},
		{linesOfTree, s.reader.ID, readable},
	} {
		if err := s.byTree(ctx, index); err != nil {
			return err
		}
	}
	return nil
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
	edge := s.found[len(s.found)-1]
	if s.window.Newest {
		s.window.After = edge
	} else {
		s.window.Before = edge
	}
}

// inOrder looks at a page of the lines that the reader was told, and moves the window past it.
func (s *lineSearch) inOrder(ctx context.Context) (ended bool, err error) {
	var told []string
	for _, who := range s.reader.audiences("$6", "$7") {
		told = append(told, `SELECT * FROM (SELECT seq, tree, who LIKE '`+Reported+`%' AS reported FROM audiences
			WHERE campaign = $4 AND who = `+who+` AND seq > $1 AND seq < $2 ORDER BY seq {order} LIMIT $3) one`)
	}
	// A GM's pattern is '%', and a GM keeps the lines of removed trees.
	query := s.window.query(`SELECT seq, CASE WHEN tree = '' OR $5 = '%' THEN TRUE
			WHEN (SELECT veiled < a.seq AND (`+readable+` OR reported AND `+known+`)
				FROM trees WHERE campaign = $4 AND id = a.tree) THEN TRUE
			ELSE (SELECT 1 FROM reached r WHERE campaign = $4 AND seq = a.seq
				AND (SELECT `+known+` FROM trees WHERE campaign = $4 AND id = r.tree) LIMIT 1) IS NOT NULL END
		FROM (`+strings.Join(told, " UNION ")+` ORDER BY seq {order} LIMIT $3) a ORDER BY seq {order}`,
		s.campaign, s.reader.pattern(), s.reader.ID, Reported+s.reader.ID)
	var row struct {
		seq     int64
		mayHave bool
	}
	rows, err := list(ctx, s.from, query, &row, &row.seq, &row.mayHave)
	var seqs []int64
	for _, row := range rows {
		s.window = s.window.Past(row.seq)
		if row.mayHave {
			seqs = append(seqs, row.seq)
		}
	}
	s.add(seqs)
	return len(rows) < s.window.Limit, err
}

// A lineIndex finds the lines of one audience by their trees.
type lineIndex struct {
	lines string // one of the two queries below, which end in wanting the tree
	who   string
	trees string // the condition under which a player has a tree's lines of this audience
}

const (
	linesOfTree       = `SELECT seq FROM audiences WHERE who = $6 AND campaign = $4 AND seq > $1 AND seq < $2 AND tree = `
	linesReachingTree = `SELECT seq FROM reached r WHERE (SELECT 1 FROM audiences WHERE campaign = $4 AND seq = r.seq
			AND who IN ($6, '` + Reported + EveryMember + `') LIMIT 1) IS NOT NULL
		AND campaign = $4 AND seq > $1 AND seq < $2 AND tree = `
)

// byTree merges the lines of the trees that a player has, and the tray's. Its work
// grows with the number of trees, and not with the lines of those that are hidden.
func (s *lineSearch) byTree(ctx context.Context, index lineIndex) error {
	var row struct {
		tree string
		seq  int64 // of its nearest line
	}
	every := s.window
	every.Limit = math.MaxInt32 // as many trees may share their nearest line
	unveiled := ` AND seq > t.veiled`
	if index.lines == linesReachingTree {
		unveiled = "" // only the entry says whether it reached the tree openly, and so lies under its veil
	}
	query := every.query(`SELECT id, seq FROM (
			SELECT id, (`+index.lines+`t.id`+unveiled+` ORDER BY seq {order} LIMIT 1) AS seq
			FROM (SELECT id, veiled FROM trees WHERE campaign = $4 AND `+index.trees+` UNION ALL SELECT '', 0) t
		) heads WHERE seq IS NOT NULL ORDER BY seq {order} LIMIT $3`, s.campaign, s.reader.pattern(), index.who)
	heads, err := list(ctx, s.from, query, &row, &row.tree, &row.seq)
	for _, h := range heads {
		if err != nil || h.seq <= s.window.After || h.seq >= s.window.Before {
			break
		}
		var seqs []int64
		query := s.window.query(index.lines+`$5 ORDER BY seq {order} LIMIT $3`, s.campaign, h.tree, index.who)
		seqs, err = list(ctx, s.from, query, &row.seq, &row.seq)
		s.add(seqs)
	}
	return err
}
