/**
 * The engine that runs plans on an Apache Spark cluster, through Spark Connect.
 *
 * <p>{@link SparkEngine} has {@code spark.plan} write each query as SQL, and keeps shared work in
 * {@link ParquetCheckpoints}. {@link SparkScript} prints the same SQL instead. {@code spark.files}
 * moves tables to and from the cluster, and {@code spark.query} checks the user's own SQL.
 */
@NullMarked
package dev.tenon.spark;

import org.jspecify.annotations.NullMarked;
