name: unemployment
description: Publishes a second series, under the first one's names.

steps:
  figures:
    read: unemployment.csv
  renamed:
    convert:
      rename: {Month End: Date, Country Code: Country}
  published:
    write: dataset:economy/unemployment
