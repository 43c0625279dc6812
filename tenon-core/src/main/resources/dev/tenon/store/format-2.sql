-- Turns format 1 into format 2, in which a version has only the first row_count rows of its chain.
-- Every store of format 1 meets that rule already.

CREATE INDEX versions_of_segment ON versions (last_segment);
