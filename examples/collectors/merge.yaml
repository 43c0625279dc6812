# Run the folder: tenon run examples/collectors --watch
# Then drop a CSV file with the same columns into either inbox.
name: businesses
description: One row per company, from every list that has ever arrived.

steps:
  B1:
    read: out/inbox/accounts/*.csv
    # Each file is read once, and moved here when the run has succeeded.
    archive: out/archive/accounts
  B2:
    read: out/inbox/onboarding/*.csv
    archive: out/archive/onboarding
  merged:
    # A merge needs the earlier rows too, so the store keeps them.
    merge:
      B1: {key: Name}
      B2: {key: Company Name, sort: Onboarded Date desc, max_per_group: 1}
    columns:
      Name: _key[1]
      # The latest file wins.
      Account: last(B1.Account)
      Address1: ifNull(last(B1.Address1), B2.AddressLine1)
      City: ifNull(last(B1.City), B2.Town)
      Phone: ifNull(last(B1.Phone), B2.Telephone)
      Onboarded: B2.Onboarded Date
  published:
    write: dataset:sales/businesses
  result:
    write: out/businesses.csv
