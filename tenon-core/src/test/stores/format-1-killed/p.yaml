steps:
  new: {read: in/*.csv, archive: done/, source_column: none}
  log: {write: "dataset:shop/all", mode: append}
  copy: {write: all.csv, mode: append}
