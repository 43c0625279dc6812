name: businesses
description: One row per company, from two lists with different headers.

steps:
  B1:
    read: Businesses1.xlsx
  B2:
    read: Businesses2.xlsx
  merged:
    # Case and spacing do not matter in a key, so "HARBOR TOOLS" is "Harbor Tools".
    # A full stop does: "Cobalt Ltd." stays apart from "Cobalt Ltd".
    merge:
      B1: {key: Name}
      # Ember Foods was onboarded three times. Keep the latest.
      B2: {key: Company Name, sort: Onboarded Date desc, max_per_group: 1}
    columns:
      Name: _key[1]
      Account: B1.Account
      Address1: ifNull(B1.Address1, B2.AddressLine1)
      City: ifNull(B1.City, B2.Town)
      Phone: ifNull(B1.Phone, B2.Telephone)
      Onboarded: B2.Onboarded Date
  result:
    write: out/businesses.csv
