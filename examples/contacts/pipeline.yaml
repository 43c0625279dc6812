name: contacts
description: Addresses from a workbook, with phone numbers from a database.

connections:
  # For a server: {url: "jdbc:postgresql://localhost/crm", user: etl, password: "${env.CRM_PASSWORD}"}
  crm: {url: "jdbc:sqlite:crm.db"}

steps:
  addresses:
    read: addresses.xlsx
  phones:
    read: table:crm/phones
  contacts:
    # A customer may have several numbers: the one confirmed last is kept.
    # Customer 1009 has no address: its row is in contacts.unmatched.phones.
    merge:
      addresses: {key: CustomerRef, required: true}
      phones: {key: customer_ref, sort: confirmed desc, max_per_group: 1}
    columns:
      CustomerRef: _key[1]
      Company: addresses.Company
      Address: addresses.Address
      Town: addresses.Town
      Postcode: addresses.Postcode
      Phone: phones.phone
  result:
    # To keep them in the database instead: write: table:crm/contacts
    write: out/contacts.csv
