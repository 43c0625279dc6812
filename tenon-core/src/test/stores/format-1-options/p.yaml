steps:
  sales:
    read: in/*.csv
    incremental: true
    header_row: 2
    range: A2:E
    zone: Europe/Berlin
    separator: ";"
    encoding: iso-8859-1
    date_format: [dd/MM/yyyy, ddMMyyyy]
    decimal: ","
    blanks: [unknown, "-"]
    types: {zip: text, amount: number}
    rename: {Betrag: amount, Tag: day}
    totals: drop
    missing: blank
    source_column: file
    formulas: keep
  total: {aggregate: {sum: sum(amount)}}
  summed: {write: "dataset:shop/total"}
  rates: {read: rates.xlsx, static: true, sheet: Rates, totals: keep, missing: error, formulas: guard}
  published: {write: "dataset:shop/rates"}
