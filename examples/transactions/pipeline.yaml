name: transactions
description: Each customer beside each of its transactions.

steps:
  customers:
    read: customers.csv
  transactions:
    read: transactions.csv
  joined:
    # The export lost the ids' leading zeros, but 42 still finds 00042.
    # Customer 555 is unknown: its row is in joined.unmatched.transactions.
    join: [customers, transactions]
    on: {CustomerID: ID}
    expect: one-to-many
    # Both files have these columns. The one named wins, unless its cell is blank.
    prefer: {Email: transactions, Terms: customers}
  result:
    write: out/transactions.csv
