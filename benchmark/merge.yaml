description: Two overlapping company lists, the second with repeats.
steps:
  B1: {read: data/businesses1.csv}
  B2: {read: data/businesses2.csv}
  merged:
    merge:
      B1: {key: Name}
      B2: {key: Company Name, sort: Onboarded Date desc, max_per_group: 1}
    columns:
      Name: _key[1]
      Address1: ifNull(B1.Address1, B2.AddressLine1)
      City: ifNull(B1.City, B2.Town)
      Phone: ifNull(B1.Phone, B2.Telephone)
  result: {write: out/merge.csv}
