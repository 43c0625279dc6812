name: monthly-sales
description: Twelve workbooks become one CSV file.

steps:
  sales:
    # Files come in natural order, 2 before 10, and DATA_SOURCE says where each row is from.
    # April has a title above its header. From September the columns are in another order
    # and spelled like order_date. Neither needs an option.
    read: months/*.xlsx
  result:
    write: out/monthly-sales.csv
