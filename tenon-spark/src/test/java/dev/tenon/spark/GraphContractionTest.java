package dev.tenon.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.run.Pipeline;
import dev.tenon.run.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Groups whose edges are too many for one task. */
class GraphContractionTest {
  private static final int LONG_CHAIN = 8000;
  private static final int SHORT_CHAINS = 400;

  @TempDir Path folder;

  private record Contact(int chain, int place) {
    /** It shares its email with one neighbour, and its phone with the other. */
    String line() {
      return "e%s-%s,p%s-%s".formatted(chain, place / 2, chain, (place + 1) / 2);
    }
  }

  @AfterEach
  void restore() {
    System.clearProperty(GraphContraction.FEW_EDGES);
  }

  @Test
  void shuffledChainsAreFoundOverSeveralRounds() throws IOException {
    List<Contact> contacts = new ArrayList<>();
    for (int chain = 0; chain <= SHORT_CHAINS; chain++) {
      for (int place = 0; place < (chain == 0 ? LONG_CHAIN : 1 + chain % 30); place++) {
        contacts.add(new Contact(chain, place));
      }
    }
    Collections.shuffle(contacts, new Random(1));
    List<String> lines = new ArrayList<>(List.of("email,phone"));
    List<String> expected = new ArrayList<>(List.of("input,row,output_row"));
    Map<Integer, Integer> outputRows = new HashMap<>();
    for (Contact contact : contacts) {
      outputRows.putIfAbsent(contact.chain(), outputRows.size() + 1);
      expected.add("a," + lines.size() + "," + outputRows.get(contact.chain()));
      lines.add(contact.line());
    }
    Files.write(folder.resolve("a.csv"), lines);
    System.setProperty(GraphContraction.FEW_EDGES, "300");

    Pipeline.of(
            """
            steps:
              a: {read: a.csv}
              people: {merge: {a: {key: [email, phone]}}, any_key: true}
              out: {write: out.csv, from: people.sources}
            """,
            folder)
        .with(
            RunSettings.defaults()
                .withFindings(false)
                .withCluster(System.getenv("TENON_ENGINE"), null))
        .run();

    assertThat(Files.readAllLines(folder.resolve("out.csv"))).isEqualTo(expected);
  }
}
