description: Makes one of the twelve workbooks.
params: {scale: 1, month: 1}

steps:
  sales:
    sql: |
      select 10000000 * ${month} + n as sale_id, make_date(2024, ${month}, 1 + cast(hash(n, 1) % 28 as int)) as day,
        ['Leeds', 'York', 'Köln', 'Málaga', 'Lyon', 'Gdańsk'][1 + cast(hash(n, 2) % 6 as int)] as store,
        printf('SKU-%05d', cast(hash(n, 3) % 5000 as int)) as sku, 'Harbor Tools ' || cast(hash(n, 4) % 10000 as int) as customer,
        1 + cast(hash(n, 5) % 20 as int) as quantity, cast(hash(n, 6) % 200000 as int) * 0.01 as amount,
        ['web', 'shop', 'phone'][1 + cast(hash(n, 7) % 3 as int)] as channel
      from range(cast(50000 * ${scale} as bigint)) t(n) order by n
  sales_file:
    write: data/months/${month}.xlsx
