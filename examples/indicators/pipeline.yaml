name: indicators
description: Two monthly series side by side, by month and country. The figures are made up.

steps:
  inflation:
    read: inflation.csv
  unemployment:
    # Semicolons, decimal commas and dates like 31.01.2024 need no options.
    read: unemployment.csv
  joined:
    join: [inflation, unemployment]
    on: {Date: Month End, Country: Country Code}
    # One series is dated by the first of the month, the other by the last.
    period: month
    # Keep the months that only one series has.
    how: outer
    expect: one-to-one
  result:
    write: out/indicators.csv
