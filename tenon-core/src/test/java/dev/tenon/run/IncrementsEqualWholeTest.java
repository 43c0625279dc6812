package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However the files are spread over runs, the outputs are those of one run over them all. */
class IncrementsEqualWholeTest extends StoreFixture {
  private static final List<String> OUTPUTS = List.of("log", "strays", "state", "totals", "paired");
  private static final String PIPELINE =
      """
      steps:
        new: {read: ../in/*.csv, incremental: true}
        names: {read: ../names.csv}
        doubled: {convert: {set: {twice: n * 2}}, from: new}
        kept: {filter: n != 3}
        named: {lookup: names, from: kept, on: id}
        log: {write: "dataset:%1$s/log", mode: append}
        state: {write: "dataset:%1$s/state", mode: upsert, key: id}
        strays: {write: "dataset:%1$s/strays", from: named.unmatched.kept, mode: append}
        sums: {aggregate: {sum: sum(twice), last: last(DATA_SOURCE)}, by: id, from: kept}
        totals: {write: "dataset:%1$s/totals"}
        joined: {join: [doubled, names], on: id, how: inner}
        paired: {write: "dataset:%1$s/paired", mode: append}
      """;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void onRandomFiles(int seed) throws IOException {
    Random random = new Random(seed);
    write("names.csv", "id,name\nk0,zero\nk1,one\nk2,two\n");
    write("parts/p.yaml", PIPELINE.formatted("parts"));
    write("whole/p.yaml", PIPELINE.formatted("whole"));
    for (int file = 0; file < 7; file++) {
      StringBuilder rows = new StringBuilder("id,n\n");
      for (int row = random.nextInt(6); row > 0; row--) {
        String number =
            List.of("", "3", "1.50", "-7", "123456789012345678901").get(random.nextInt(5));
        rows.append('k').append(random.nextInt(5)).append(',').append(number).append('\n');
      }
      write("in/" + file + ".csv", rows.toString());
      if (file == 6 || random.nextBoolean()) {
        pipeline("parts/p.yaml").run();
      }
    }
    pipeline("whole/p.yaml").run();

    for (String output : OUTPUTS) {
      assertThat(rows("parts/" + output))
          .as(output)
          .isNotEmpty()
          .isEqualTo(rows("whole/" + output));
    }
  }
}
