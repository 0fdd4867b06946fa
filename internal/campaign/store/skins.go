package store

import "context"

// A Layer is a row of skins.
type Layer struct {
	Scope   string // "" if there is no such row
	Version int64
	Presets string // a JSON object
}

// TeamScope is that of the operator's layer for a rulebook. A campaign's own has the campaign's id.
func TeamScope(rulebook string) string { return "team:" + rulebook }

// ImportedScope is that of the team layer that a campaign's export brought along.
func ImportedScope(campaign string) string { return "imported:" + campaign }

// GetLayer returns an empty layer, at version 0, for a scope that has none.
func GetLayer(ctx context.Context, from Querier, scope string) (Layer, error) {
	layer := Layer{Presets: "{}"}
	query := stmt(`SELECT scope, version, presets FROM skins WHERE scope = $1`, scope)
	_, err := get(ctx, from, query, &layer.Scope, &layer.Version, &layer.Presets)
	return layer, err
}

// GetTeamLayer returns the rulebook's team layer. Until that is first saved,
// a campaign that was imported with one has its own in that place.
func GetTeamLayer(ctx context.Context, from Querier, rulebook, campaign string) (Layer, error) {
	layer, err := GetLayer(ctx, from, TeamScope(rulebook))
	if err != nil || layer.Scope != "" {
		return layer, err
	}
	layer, err = GetLayer(ctx, from, ImportedScope(campaign))
	layer.Version = 0
	return layer, err
}

// SaveLayer stores the version after the given one, and conflicts if the layer is no longer at that.
func SaveLayer(scope string, version int64, presets string) Statement {
	return stmt(`INSERT INTO skins (scope, version, presets) VALUES ($1, 1, $3) ON CONFLICT (scope)
		DO UPDATE SET presets = $3, version = CASE WHEN skins.version = $2 THEN skins.version + 1 END`,
		scope, version, presets)
}

// NoticeToAll adds an entry to every campaign, and raises each one's Roster.
func NoticeToAll(body string) []Statement {
	return []Statement{
		stmt(`UPDATE campaigns SET seq = seq + 1, roster = roster + 1`),
		stmt(`INSERT INTO entries (campaign, seq, kind, body) SELECT id, seq, 'notice', $1 FROM campaigns WHERE seq > 0`, body),
	}
}

// UploadNames lists a scope's uploads.
func UploadNames(ctx context.Context, from Querier, scope string) ([]string, error) {
	return texts(ctx, from, stmt(`SELECT name FROM uploads WHERE scope = $1`, scope))
}

// OtherUploads counts a scope's uploads and their bytes, without the one that has a name.
func OtherUploads(ctx context.Context, from Querier, scope, name string) (files, size int, err error) {
	query := stmt(`SELECT COUNT(*), CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM uploads WHERE scope = $1 AND name <> $2`,
		scope, name)
	_, err = get(ctx, from, query, &files, &size)
	return files, size, err
}

// HasUpload reports whether any scope has a file.
func HasUpload(ctx context.Context, from Querier, name string) (bool, error) {
	return get(ctx, from, stmt(`SELECT 1 FROM uploads WHERE name = $1 LIMIT 1`, name), new(int))
}

// GetUpload finds a file of any scope. Its name is a hash of its content.
func GetUpload(ctx context.Context, from Querier, name string) (data []byte, found bool, err error) {
	found, err = get(ctx, from, stmt(`SELECT data FROM uploads WHERE name = $1 LIMIT 1`, name), &data)
	return data, found, err
}

// AddUpload stores a file, or renews its time. It conflicts if the scope has more others than OtherUploads counted.
func AddUpload(scope, name string, made int64, data []byte, others int) Statement {
	return stmt(`INSERT INTO uploads (scope, name, made, data, size) VALUES ($1, $2, $3, $4,
		(SELECT CASE WHEN COUNT(*) <= $6 THEN CAST($5 AS BIGINT) END FROM uploads WHERE scope = $1 AND name <> $2))
		ON CONFLICT (scope, name) DO UPDATE SET made = $3`, scope, name, made, data, len(data), others)
}

// CopyUploads gives one scope the files of another.
func CopyUploads(from, to string) Statement {
	return stmt(`INSERT INTO uploads (scope, name, made, size, data)
		SELECT $2, name, made, size, data FROM uploads WHERE scope = $1 ON CONFLICT DO NOTHING`, from, to)
}

// SweepUploads removes the files made before a time that the scope's layer does not name.
// It goes by the layer's text, so a file outlives a slot that one version of the rulebook lacks.
func SweepUploads(scope string, before int64) Statement {
	return stmt(`DELETE FROM uploads WHERE scope = $1 AND made < $2
		AND (SELECT presets FROM skins WHERE scope = $1) NOT LIKE '%' || name || '%'`, scope, before)
}
