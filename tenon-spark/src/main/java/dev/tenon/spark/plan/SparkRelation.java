package dev.tenon.spark.plan;

import dev.tenon.expr.Field;
import java.util.List;

/** Something that a query can name after FROM, and the fields that it has. */
record SparkRelation(String name, List<Field> fields) {}
