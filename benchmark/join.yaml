description: Nine orders in ten find their customer.
steps:
  orders: {read: data/orders.csv}
  customers: {read: data/customers.csv}
  joined: {join: [orders, customers], on: customer_id}
  result: {write: out/join.csv}
