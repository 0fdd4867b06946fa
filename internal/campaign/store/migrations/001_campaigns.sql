CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

CREATE TABLE bundles (
  hash TEXT PRIMARY KEY,
  data BLOB NOT NULL
);

-- seq is that of the last entry. Every commit updates this row first, so entries are numbered in commit order.
-- roster counts changes to the members. No play commits until the time in hold, which an upgrade sets.
CREATE TABLE campaigns (
  id     TEXT PRIMARY KEY,
  name   TEXT NOT NULL,
  bundle TEXT NOT NULL,
  made   BIGINT NOT NULL,
  seq    BIGINT NOT NULL,
  roster BIGINT NOT NULL,
  hold   BIGINT NOT NULL
) WITHOUT ROWID;

-- token is a hash.
CREATE TABLE members (
  campaign TEXT NOT NULL,
  id       TEXT NOT NULL,
  name     TEXT NOT NULL,
  role     TEXT NOT NULL,
  audience TEXT NOT NULL,
  token    TEXT NOT NULL UNIQUE,
  joined   BIGINT NOT NULL,
  revoked  BIGINT NOT NULL,
  PRIMARY KEY (campaign, id)
) WITHOUT ROWID;

-- version is that of the tree's last entry, and undo that of the action to undo next.
CREATE TABLE trees (
  campaign TEXT NOT NULL,
  id       TEXT NOT NULL,
  made     BIGINT NOT NULL,
  version  BIGINT NOT NULL,
  undo     BIGINT NOT NULL,
  owners   TEXT NOT NULL,
  readers  TEXT NOT NULL,
  summary  TEXT NOT NULL,
  rolls    TEXT NOT NULL,
  state    TEXT NOT NULL,
  PRIMARY KEY (campaign, id)
);
CREATE INDEX trees_in_order ON trees (campaign, made);

CREATE TABLE entries (
  campaign TEXT NOT NULL,
  seq      BIGINT NOT NULL,
  tree     TEXT,
  version  BIGINT,
  kind     TEXT NOT NULL,
  body     TEXT NOT NULL,
  PRIMARY KEY (campaign, seq)
);
CREATE UNIQUE INDEX entries_of_trees ON entries (tree, version, campaign);

-- One row for each member or group that may read an entry's line.
CREATE TABLE audiences (
  campaign TEXT NOT NULL,
  who      TEXT NOT NULL,
  seq      BIGINT NOT NULL,
  tree     TEXT NOT NULL,
  PRIMARY KEY (campaign, who, seq)
) WITHOUT ROWID;

-- First answers, by a hash of the caller's token and the Idempotency-Key. answer is encrypted.
CREATE TABLE answers (
  campaign TEXT NOT NULL,
  id       TEXT PRIMARY KEY,
  request  TEXT NOT NULL,
  made     BIGINT NOT NULL,
  answer   BLOB NOT NULL
);
