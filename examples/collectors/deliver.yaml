name: deliver
description: Stands in for those who send files, by putting the samples in the inboxes once.

steps:
  accounts:
    read: samples/Businesses1.xlsx
    incremental: true
  first:
    write: out/inbox/accounts/january.csv
    mode: append
  onboarding:
    read: samples/Businesses2.xlsx
    incremental: true
  second:
    write: out/inbox/onboarding/january.csv
    mode: append
