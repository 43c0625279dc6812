name: enrich
description: Each click, as it comes, with what was known of its user at that moment.

connections:
  events: {kafka: "${env.KAFKA}"}

steps:
  clicks:
    read: kafka:events/clicks
    incremental: true
  users:
    read: users.csv
  enriched:
    lookup: users
    from: clicks
    on: user_id
    time: {event_time: changed_at}
    alias: user
  result:
    write: dataset:live/clicks
    mode: append
