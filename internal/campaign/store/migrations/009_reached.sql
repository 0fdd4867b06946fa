-- The other trees that an entry's reports speak of. It is enough to know one of them to get its line.
CREATE TABLE reached (
  campaign TEXT NOT NULL,
  seq      BIGINT NOT NULL,
  tree     TEXT NOT NULL,
  PRIMARY KEY (campaign, tree, seq)
) WITHOUT ROWID;
CREATE INDEX reached_in_order ON reached (campaign, seq, tree);
