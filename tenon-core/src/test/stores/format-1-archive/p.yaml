steps:
  prices: {read: inbox/*.csv, archive: done/}
  log: {write: "dataset:shop/log", mode: append}
  latest: {write: "dataset:shop/latest", mode: upsert, key: id}
