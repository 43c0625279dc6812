description: The benchmark's join, from a PostgreSQL table and into another.
connections:
  db:
    url: "jdbc:postgresql://${env.PGHOST}:${env.PGPORT}/${env.PGDATABASE}"
    user: "${env.PGUSER}"
    password: "${env.PGPASSWORD}"
steps:
  orders: {read: "table:db/orders"}
  customers: {read: data/customers.csv}
  joined: {join: [orders, customers], on: customer_id}
  result: {write: "table:db/joined"}
