params: {topic: backlog}
connections:
  events: {kafka: "${env.KAFKA}"}
steps:
  clicks: {read: "kafka:events/${topic}", incremental: true}
  users: {read: users.csv}
  enriched: {lookup: users, from: clicks, on: user_id}
  result: {write: "dataset:benchmark/${topic}", mode: append}
