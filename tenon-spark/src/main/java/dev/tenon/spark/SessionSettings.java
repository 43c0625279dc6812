package dev.tenon.spark;

import dev.tenon.engine.Cluster;
import dev.tenon.problem.Problem;
import dev.tenon.spark.scalar.SparkScalars;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.connect.SparkSession;

/** What Tenon sets in its own sessions, whatever the cluster's defaults are. */
final class SessionSettings {
  /** Only a session that has been set up has it. */
  static final String MARK = "spark.tenon.session";

  private static final int OLDEST_SPARK = 4;

  private SessionSettings() {}

  static void apply(SparkSession session, Cluster.Address address) {
    String version = session.version();
    if (Integer.parseInt(version.replaceFirst("\\D.*", "")) < OLDEST_SPARK) {
      throw Problem.of(address + " runs Spark " + version)
          .exception("Tenon needs Spark " + OLDEST_SPARK + " or later");
    }
    all().forEach(session.conf()::set);
    session.conf().set(MARK, "true");
  }

  static Map<String, String> all() {
    Map<String, String> settings = new TreeMap<>(SparkScalars.settings());
    // Spark refuses to store a date before 1582 until it is told which calendar is meant.
    settings.put("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    // A part that cannot be read must fail the run, not lose its rows.
    settings.put("spark.sql.files.ignoreMissingFiles", "false");
    settings.put("spark.sql.files.ignoreCorruptFiles", "false");
    return settings;
  }
}
