description: Each event takes its user's plan at the time.
steps:
  events: {read: data/events.csv}
  plans: {read: data/plans.csv}
  enriched: {lookup: plans, from: events, on: user_id, time: {event_time: changed_at}}
  result: {write: out/lookup.csv}
