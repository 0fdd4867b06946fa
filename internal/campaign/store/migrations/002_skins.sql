-- A scope is a campaign's id, or "team:" and a rulebook's id. presets is a JSON object.
-- A save also raises roster in each campaign that it may affect, which tells servers to read it again.
CREATE TABLE skins (
  scope   TEXT PRIMARY KEY,
  version BIGINT NOT NULL,
  presets TEXT NOT NULL
);

-- name is the SHA-256 of data, with an extension.
CREATE TABLE uploads (
  scope TEXT NOT NULL,
  name  TEXT NOT NULL,
  made  BIGINT NOT NULL,
  size  BIGINT NOT NULL,
  data  BLOB NOT NULL,
  PRIMARY KEY (scope, name)
);
CREATE INDEX uploads_by_name ON uploads (name);

-- Share links. token is a hash.
CREATE TABLE links (
  campaign TEXT NOT NULL,
  tree     TEXT NOT NULL,
  id       TEXT NOT NULL,
  element  TEXT NOT NULL,
  maker    TEXT NOT NULL,
  made     BIGINT NOT NULL,
  token    TEXT NOT NULL UNIQUE,
  PRIMARY KEY (campaign, tree, id)
) WITHOUT ROWID;
