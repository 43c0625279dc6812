steps:
  kinds: {read: kinds.csv, static: true}
  published: {write: "dataset:shop/kinds"}
  users: {read: users.csv, static: true}
  events: {read: events/*.csv, incremental: true, source_column: none}
  plans: {lookup: users, from: events, on: user, time: {at: since}, wait: 5m}
  seen: {write: "dataset:web/seen", mode: append}
  count: {aggregate: {rows: count()}, from: events}
  counted: {write: "dataset:web/count"}
