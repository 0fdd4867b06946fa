package store

import (
	"context"
	"fmt"
)

// A ScoreKeeper is someone who keeps score in a campaign. Each method reaches only the rows that are theirs.
type ScoreKeeper struct {
	Campaign string
	ID       string // a member's, or "operator"
	Operator bool   // they hold the operator's token, with a member's or without
}

// A ScoreFile is one version of a definition. Rules is JSON, and the pictures are data URIs.
type ScoreFile struct{ Hash, Rules, Icon, Banner string }

// madeByOperator matches the tiles and games that were made under the operator's token. Old rows do not
// record that, so there it is presumed of a GM in a campaign with no bundle: the operator, after joining it.
const madeByOperator = `(keeper = 'operator' OR by_operator = 1 OR by_operator IS NULL AND keeper IN
	(SELECT m.id FROM members m JOIN campaigns c ON c.id = m.campaign WHERE c.bundle = '' AND m.role = 'gm'))`

// owns is the condition for the keeper's tiles or games. Parameter n is the campaign, and the next the keeper's id.
func (k ScoreKeeper) owns(n int) string {
	if k.Operator {
		return fmt.Sprintf(`campaign = $%d AND (keeper = $%d OR %s)`, n, n+1, madeByOperator)
	}
	return fmt.Sprintf(`campaign = $%d AND keeper = $%d`, n, n+1)
}

// sql makes a statement in which $1 is the campaign and $2 the keeper's id.
func (k ScoreKeeper) sql(text string, rest ...any) Statement {
	return stmt(text, append([]any{k.Campaign, k.ID}, rest...)...)
}

// OperatorsScoreCampaigns lists, oldest first, the ids of the campaigns that
// have no bundle or that hold tiles or games of the operator's.
func OperatorsScoreCampaigns(ctx context.Context, from Querier) ([]string, error) {
	return texts(ctx, from, stmt(`SELECT id FROM campaigns hosted WHERE bundle = ''
		OR EXISTS (SELECT 1 FROM score_tiles WHERE campaign = hosted.id AND `+madeByOperator+`)
		OR EXISTS (SELECT 1 FROM score_games WHERE campaign = hosted.id AND `+madeByOperator+`) ORDER BY made, id`))
}

// KeepFile stores a file, unless the campaign has it.
func (k ScoreKeeper) KeepFile(f ScoreFile) Statement {
	return stmt(`INSERT INTO score_files (campaign, hash, rules, icon, banner) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, k.Campaign, f.Hash, f.Rules, f.Icon, f.Banner)
}

// SweepFiles deletes the campaign's files that no tile or game names.
func (k ScoreKeeper) SweepFiles() Statement {
	return stmt(`DELETE FROM score_files WHERE campaign = $1
		AND NOT EXISTS (SELECT 1 FROM score_tiles t WHERE t.campaign = $1 AND t.file = score_files.hash)
		AND NOT EXISTS (SELECT 1 FROM score_games g WHERE g.campaign = $1 AND g.file = score_files.hash)`, k.Campaign)
}

// Pictures reads those of a file that one of the keeper's tiles or games names.
func (k ScoreKeeper) Pictures(ctx context.Context, from Querier, hash string) (f ScoreFile, found bool, err error) {
	query := k.sql(`SELECT icon, banner FROM score_files WHERE campaign = $1 AND hash = $3 AND (
		EXISTS (SELECT 1 FROM score_tiles WHERE file = $3 AND `+k.owns(1)+`) OR
		EXISTS (SELECT 1 FROM score_games WHERE file = $3 AND `+k.owns(1)+`))`, hash)
	found, err = get(ctx, from, query, &f.Icon, &f.Banner)
	return f, found, err
}

// Tiles lists the keeper's tiles as JSON. Where two have one id, the first is the one that Tile reads.
func (k ScoreKeeper) Tiles(ctx context.Context, from Querier) ([]string, error) {
	return texts(ctx, from, k.sql(`SELECT tile FROM score_tiles WHERE `+k.owns(1)+` ORDER BY keeper`))
}

// A ScoreTile is a tile with the rules of its file, both as JSON.
type ScoreTile struct{ Tile, Rules string }

// Tile reads the keeper's tile with that id.
func (k ScoreKeeper) Tile(ctx context.Context, from Querier, id string) (t ScoreTile, found bool, err error) {
	query := k.sql(`SELECT tile, (SELECT rules FROM score_files WHERE campaign = $1 AND hash = file)
		FROM score_tiles WHERE id = $3 AND `+k.owns(1)+` ORDER BY keeper LIMIT 1`, id)
	found, err = get(ctx, from, query, &t.Tile, &t.Rules)
	return t, found, err
}

// CountTiles says how many different ids the keeper's tiles have, and whether that id is one.
func (k ScoreKeeper) CountTiles(ctx context.Context, from Querier, id string) (count int, has bool, err error) {
	var withID int
	query := k.sql(`SELECT COUNT(DISTINCT id), COUNT(CASE WHEN id = $3 THEN 1 END)
		FROM score_tiles WHERE `+k.owns(1), id)
	_, err = get(ctx, from, query, &count, &withID)
	return count, withID > 0, err
}

// PutTile adds a tile. Any of that id which the keeper shares with another token is updated for both.
func (k ScoreKeeper) PutTile(id, file, tile string) []Statement {
	return []Statement{
		k.sql(`UPDATE score_tiles SET file = $4, tile = $5 WHERE id = $3 AND `+k.owns(1), id, file, tile),
		k.sql(`INSERT INTO score_tiles (campaign, keeper, id, file, tile, by_operator) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (campaign, keeper, id) DO UPDATE SET by_operator = $6 WHERE excluded.by_operator = 1`,
			id, file, tile, flag(k.Operator)),
	}
}

// DeleteTile deletes the keeper's tiles with that id.
func (k ScoreKeeper) DeleteTile(id string) Statement {
	return k.sql(`DELETE FROM score_tiles WHERE id = $3 AND `+k.owns(1), id)
}

// A ScoreGame is a game with the rules of its file, all as JSON.
type ScoreGame struct{ Summary, Sheet, Rules string }

// Game reads one of the keeper's games.
func (k ScoreKeeper) Game(ctx context.Context, from Querier, id string) (g ScoreGame, found bool, err error) {
	query := k.sql(`SELECT summary, sheet, (SELECT rules FROM score_files WHERE campaign = $1 AND hash = file)
		FROM score_games WHERE id = $3 AND `+k.owns(1), id)
	found, err = get(ctx, from, query, &g.Summary, &g.Sheet, &g.Rules)
	return g, found, err
}

// Summaries reads those of the keeper's games that are finished, or else under way.
func (k ScoreKeeper) Summaries(ctx context.Context, from Querier, finished bool, w Window) ([]string, error) {
	return texts(ctx, from, w.query(`SELECT summary FROM score_games WHERE `+k.owns(4)+` AND finished = $6
		AND seq > $1 AND seq < $2 ORDER BY seq {order} LIMIT $3`, k.Campaign, k.ID, flag(finished)))
}

// CountGames says how many games the keeper has, and gives the seq of the campaign's latest.
func (k ScoreKeeper) CountGames(ctx context.Context, from Querier) (count, lastSeq int64, err error) {
	query := k.sql(`SELECT (SELECT COUNT(*) FROM score_games WHERE ` + k.owns(1) + `),
		(SELECT COALESCE(MAX(seq), 0) FROM score_games WHERE campaign = $1)`)
	_, err = get(ctx, from, query, &count, &lastSeq)
	return count, lastSeq, err
}

// AddGame adds a game at version 0, for SaveGame to fill. It conflicts if the seq is taken or the file is gone.
func (k ScoreKeeper) AddGame(id string, seq int64, file string) Statement {
	return k.sql(`INSERT INTO score_games (campaign, keeper, id, seq, by_operator, file, version, finished, summary, sheet)
		VALUES ($1, $2, $3, $4, $5, (SELECT hash FROM score_files WHERE campaign = $1 AND hash = $6), 0, 0, '', '')`,
		id, seq, flag(k.Operator), file)
}

// SaveGame stores a version of a game. It conflicts unless the stored one is the version before.
func (k ScoreKeeper) SaveGame(id string, version int64, finished bool, summary, sheet string) Statement {
	return stmt(`UPDATE score_games SET version = CASE WHEN version + 1 = $3 THEN version + 1 END,
		finished = $4, summary = $5, sheet = $6 WHERE campaign = $1 AND id = $2`,
		k.Campaign, id, version, flag(finished), summary, sheet)
}

// DeleteGame deletes one of the keeper's games.
func (k ScoreKeeper) DeleteGame(id string) Statement {
	return k.sql(`DELETE FROM score_games WHERE id = $3 AND `+k.owns(1), id)
}
