-- A score definition as it was once imported. It never changes, and is kept while a tile or a game names it.
-- rules is all of it but the pictures, which are data URIs.
CREATE TABLE score_files (
  campaign TEXT NOT NULL,
  hash     TEXT NOT NULL,
  rules    TEXT NOT NULL,
  icon     TEXT NOT NULL,
  banner   TEXT NOT NULL,
  PRIMARY KEY (campaign, hash)
);

-- keeper is a member's id, or 'operator'. tile is what a list shows of the file.
CREATE TABLE score_tiles (
  campaign TEXT NOT NULL,
  keeper   TEXT NOT NULL,
  id       TEXT NOT NULL,
  file     TEXT NOT NULL,
  tile     TEXT NOT NULL,
  PRIMARY KEY (campaign, keeper, id)
);
CREATE INDEX score_tiles_of_files ON score_tiles (campaign, file);

-- seq numbers a campaign's games as they start. sheet is what was entered, and summary what a list shows.
CREATE TABLE score_games (
  campaign TEXT NOT NULL,
  id       TEXT NOT NULL,
  seq      BIGINT NOT NULL,
  keeper   TEXT NOT NULL,
  file     TEXT NOT NULL,
  version  BIGINT NOT NULL,
  finished BIGINT NOT NULL,
  summary  TEXT NOT NULL,
  sheet    TEXT NOT NULL,
  PRIMARY KEY (campaign, id)
);
CREATE UNIQUE INDEX score_games_in_order ON score_games (campaign, seq);
CREATE INDEX score_games_of_keepers ON score_games (campaign, keeper, finished, seq);
CREATE INDEX score_games_of_files ON score_games (campaign, file);
