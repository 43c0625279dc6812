name: inflation
description: Publishes a monthly series. A revised month replaces its row. The figures are made up.

steps:
  figures:
    read: inflation.csv
  published:
    write: dataset:economy/inflation
    mode: upsert
    key: [Date, Country]
