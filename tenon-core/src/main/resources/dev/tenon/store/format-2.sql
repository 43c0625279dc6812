-- Turns format 1 into format 2, in which a version has only the first row_count rows of its chain.
-- Every store of format 1 meets that rule already.

CREATE INDEX versions_of_segment ON versions (last_segment);

-- A step's role may now also be keys: a join, whose table has the keys that found a partner.

-- The files that a step has read and moved to an archive, in the order of their rowid.
CREATE TABLE archived_files (
  step INTEGER NOT NULL,
  path TEXT NOT NULL,      -- where it was read, from the pipeline's folder
  hash TEXT NOT NULL,
  place TEXT NOT NULL      -- where it was moved, likewise
);

-- Format 1 kept no such record. An empty row stands for whatever a step archived then.
INSERT INTO archived_files SELECT id, '', '', '' FROM steps WHERE role = 'incremental';

-- What a pipeline knows of its outputs beyond its last run. OutputFacts.Fact lists the facts.
CREATE TABLE output_facts (
  pipeline INTEGER NOT NULL,
  fact TEXT NOT NULL,
  output TEXT NOT NULL,    -- a file, a dataset or a step
  value TEXT NOT NULL,     -- empty if it is forgotten
  PRIMARY KEY (pipeline, fact, output)
);
