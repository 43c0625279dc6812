package dev.tenon.fuzz;

import dev.tenon.run.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** No pipeline text gives a stack trace. */
@Execution(ExecutionMode.CONCURRENT)
class AnyYamlTest {
  private static final String START = "params: {p: id}\nsteps:\n  a: {read: a.csv}\n  s: ";
  private static final List<String> STEPS =
      List.of(
          "{read: a.csv, types: {n: number}, blanks: [x], zone: UTC, rename: {id: k}, header_row: 1}",
          "{join: [a, a], on: {id: n, at: at}, how: outer, prefer: {word: a}, period: month}",
          "{join: [a, a], on: [id], expect: many-to-many, match: exact, blank_keys: match}",
          "{merge: {a: {key: id, sort: at desc, max_per_group: 1}, b: {from: a, key: n}}}",
          "{merge: {a: {key: [id, at], required: true}}, columns: {k: \"_key[2]\", t: sum(a.n)}}",
          "{union: [a, a], missing: blank, source_column: n2, rename: {n: m}, types: {id: text}}",
          "{lookup: a, from: a, on: id, time: {at: at}, window: 7d, alias: x, columns: {m: max(n)}}",
          "{lookup: a, time: at, full_history: true}",
          "{convert: {rename: {n: m}, types: {id: text}, set: {x: m + id}, drop: at, keep: [x]}}",
          "{filter: n > 1}\n  r: {sort: [\"${p}\", word desc], from: s.rejected}",
          "{dedupe: [id], sort: n}\n  r: {dedupe: all, from: s.duplicates.a}",
          "{aggregate: {t: sum(n), c: count()}, by: [word, at], match: loose}",
          "{unpivot: {keep: [id], name: k, value: v}}",
          "\n    sql: with t as (select id, ${p} from a) select * from t order by 1 limit 2");

  @TestFactory
  Stream<DynamicTest> damagedPipelines(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.csv"), "id,n,at,word\n1,1.50,2024-01-31,x\n1,,2024-02-01,Y\n,1,,\n");
    return Outcome.trials(
        500,
        random -> {
          String step = Mutations.pick(STEPS, random);
          // The write is left whole, so that no damage can send it out of the folder.
          String write = "\n  out: {write: out" + random.nextInt(1 << 30) + ".csv}\n";
          return Pipeline.of(
              random.nextInt(5) == 0
                  ? Mutations.of(START + step, random) + write
                  : START + Mutations.of(step, random) + write,
              folder);
        });
  }
}
