package dev.tenon.database;

/** A column of a table or of a query's result. */
record SqlColumn(String name, SqlType type) {}
