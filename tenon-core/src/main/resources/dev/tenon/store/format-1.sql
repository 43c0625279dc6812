-- Format 1 of the catalog. Stores of this format must open for ever, so a change is a new format.
-- Times are ISO 8601 in UTC. docs/running-again.md describes the JSON.

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  pipeline TEXT NOT NULL,  -- its path from the store's parent
  started TEXT NOT NULL,
  finished TEXT NOT NULL,
  inputs TEXT NOT NULL,    -- JSON
  report TEXT,             -- JSON; null if it failed
  error TEXT
);

-- A table is a chain of segments, known by its last. An append adds a link, and shares the rest.
CREATE TABLE segments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  previous INTEGER,        -- always a lower id
  file TEXT NOT NULL,      -- under segments/
  width INTEGER NOT NULL,
  row_count INTEGER NOT NULL,
  origins TEXT NOT NULL    -- JSON
);

CREATE TABLE versions (
  dataset TEXT NOT NULL,
  number INTEGER NOT NULL,
  made TEXT NOT NULL,
  action TEXT NOT NULL,
  run INTEGER,
  columns TEXT NOT NULL,   -- JSON
  row_count INTEGER NOT NULL,
  last_segment INTEGER,
  PRIMARY KEY (dataset, number)
);

CREATE TABLE pipelines (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  likeness TEXT NOT NULL,  -- a hash of what it reads and writes, to know it under a new name
  inputs TEXT NOT NULL     -- JSON: what its last successful run saw
);

CREATE TABLE steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  pipeline INTEGER NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL,      -- static, incremental, waiting, sending or horizon
  subject TEXT NOT NULL,   -- a hash of what it reads
  options TEXT NOT NULL,   -- a hash of how
  cursor TEXT,
  rows_read INTEGER NOT NULL,
  kept INTEGER NOT NULL,
  columns TEXT NOT NULL,   -- JSON
  row_count INTEGER NOT NULL,
  last_segment INTEGER
);
CREATE INDEX steps_of_pipeline ON steps (pipeline);

CREATE TABLE read_files (
  step INTEGER NOT NULL,
  path TEXT NOT NULL,      -- from the pipeline's folder
  stamp TEXT NOT NULL,     -- while this is the same, the hash is taken to be
  hash TEXT NOT NULL,
  archive_as TEXT,         -- where it is yet to be moved
  PRIMARY KEY (step, path)
);

-- Files that a run has begun to add to, and has not committed.
CREATE TABLE additions (
  path TEXT PRIMARY KEY,   -- from the store's parent
  copy TEXT NOT NULL,      -- under undo/
  old_hash TEXT,           -- null if there was no file
  new_hash TEXT NOT NULL
);
