package dev.tenon.connector.jdbc;

/** A column of a table or of a query's result. */
record SqlColumn(String name, SqlType type) {}
