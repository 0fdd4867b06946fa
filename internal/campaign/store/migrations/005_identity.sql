-- The store's id names its cookies, as a browser shares them between all the servers of one host.
INSERT INTO settings (name, value) VALUES ('id', lower(hex(randomblob(6))));

-- imported is when the campaign was imported, or 0. One that is erased and then imported again keeps
-- its id, and this tells a running server that what it has cached of it is out of date.
ALTER TABLE campaigns ADD COLUMN imported BIGINT NOT NULL DEFAULT 0;
