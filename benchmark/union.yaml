description: Twelve workbooks become one file.
steps:
  months: {read: data/months/*.xlsx}
  result: {write: out/union.csv}
