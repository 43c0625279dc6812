name: clickstream
description: Each click, with what was known of its user at that moment.

steps:
  clicks:
    read: clicks.jsonl
  users:
    # One row for each change to a user.
    read: users.csv
  enriched:
    lookup: users
    from: clicks
    on: user_id
    # A click sees only the changes made up to its own time.
    time: {event_time: changed_at}
    alias: user
    columns:
      plan: last(plan)
      # last() skips blanks, so u-001 keeps its country after a change that left it out.
      country: last(country)
  result:
    write: out/clickstream.csv
