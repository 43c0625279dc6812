name: feed
description: Stands in for a web site, by sending each new file of clicks to a topic.

connections:
  events: {kafka: "${env.KAFKA}"}

steps:
  clicks:
    read: clicks-*.jsonl
    archive: sent/
    source_column: none
  topic:
    write: kafka:events/clicks
    key: user_id
