package dev.tenon.spark;

import dev.tenon.engine.sql.PlanGraph;
import dev.tenon.engine.sql.SqlScript;
import dev.tenon.plan.CleanCsv;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Select;
import dev.tenon.plan.Source;
import dev.tenon.spark.plan.Checkpoints;
import dev.tenon.spark.plan.SparkStatements;
import dev.tenon.spark.scalar.SparkScalars;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A script for {@code spark-sql}, or for any other way into a cluster that takes SQL. */
final class SparkScript implements SqlScript, Checkpoints {
  private final PlanGraph graph;
  private final SparkStatements statements;
  private final ScriptSources sources;
  private final IdentityHashMap<Plan.Scan, Supplier<String>> supplied = new IdentityHashMap<>();
  private final StringBuilder pending = new StringBuilder();

  SparkScript(PlanGraph graph) {
    this.graph = graph;
    statements = new SparkStatements(graph, this);
    sources = new ScriptSources(this, this::emit, statements::freshName);
  }

  @Override
  public String engine() {
    return "Spark 4";
  }

  @Override
  public boolean reads(Source source) {
    return !source.parts().isEmpty() && source.parts().stream().noneMatch(CleanCsv::copy);
  }

  @Override
  public void readInstead(Plan.Scan scan, String file) {
    int width = scan.columns().size();
    List<Integer> fields = IntStream.range(0, width).boxed().toList();
    CleanCsv saved =
        new CleanCsv(Path.of(file), ',', width, fields, null, 0, true, true, 0, false, List.of());
    supplied.put(scan, () -> sources.read(scan.name(), List.of(saved), part -> file));
  }

  @Override
  public void spellOut(Plan.Scan scan, List<List<String>> rows) {
    supplied.put(scan, () -> ScriptSources.spelledOut(rows));
  }

  @Override
  public void expect(Plan.Routine routine, String table) {
    statements.supply(routine, SparkScalars.name(table));
  }

  @Override
  public String view(String step, Plan plan) {
    defineBelow(plan, step);
    statements.define(plan, step);
    return takePending();
  }

  @Override
  public String select(Select select) {
    defineBelow(select.plan(), "rows");
    emit(statements.labelled(select));
    return takePending();
  }

  private void defineBelow(Plan plan, String step) {
    for (Plan node : PlanGraph.inputsFirst(plan.inputs(), statements::isKept)) {
      if (!statements.isKept(node)
          && (node instanceof Plan.Scan || statements.materializesRows(node))) {
        statements.define(node, step + " part");
      }
    }
  }

  @Override
  public String preamble() {
    SessionSettings.all().forEach((name, value) -> emit("SET " + name + " = " + value));
    if (callsJava()) {
      pending.append(
          SqlScript.comment(
              "Some values are worked out by these. Copy them to where the cluster finds them."));
      ClusterJars.locations().forEach(jar -> emit("ADD JAR " + SparkScalars.text(jar.toString())));
    }
    return takePending();
  }

  private boolean callsJava() {
    return graph.nodes().stream()
        .flatMap(node -> node.scalars(graph.wanted(node)).stream())
        .anyMatch(scalar -> scalar.uses(SparkScalars::callsJava));
  }

  @Override
  public String source(Plan.Scan scan) {
    Supplier<String> instead = supplied.get(scan);
    return instead != null
        ? instead.get()
        : sources.read(
            scan.name(), scan.source().parts(), part -> "file:" + part.path().toAbsolutePath());
  }

  @Override
  public String materialize(String label, String query) {
    String view = define(label, query);
    emit("CACHE TABLE " + view);
    return view;
  }

  @Override
  public String define(String label, String query) {
    String view = statements.freshName(label);
    emit("CREATE OR REPLACE TEMPORARY VIEW " + view + " AS\n  " + query);
    return view;
  }

  @Override
  public boolean isSmall() {
    return false;
  }

  private void emit(String statement) {
    pending.append(statement).append(";\n");
  }

  private String takePending() {
    String text = pending.toString();
    pending.setLength(0);
    return text;
  }
}
