# Run the folder: tenon run examples/connected
# This runs last, and again only once either dataset has a new version.
name: indicators
description: Follows the two datasets, and sets them side by side.

steps:
  inflation:
    read: dataset:economy/inflation
  unemployment:
    read: dataset:economy/unemployment
  joined:
    join: [inflation, unemployment]
    on: [Date, Country]
    period: month
    how: outer
  result:
    write: out/indicators.csv
