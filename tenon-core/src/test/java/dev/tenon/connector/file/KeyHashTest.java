package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.format.table.KeyHash;
import dev.tenon.value.KeyFolding;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyHashTest {
  @Test
  void keysThatMatchShareAHash() {
    Stream.of(" ACME  Ltd", "+007.50", "ΟΔΟΣ", "οδος", "МОСКВА", "İ", "Cafe\u0301", "\u00a0A1E3")
        .forEach(
            key ->
                assertThat(KeyHash.of(0, key))
                    .as(key)
                    .isEqualTo(KeyHash.of(0, KeyFolding.fold(key))));
    assertThat(KeyHash.of(0, "1.5E3")).isEqualTo(KeyHash.of(0, "1500"));
  }

  @Test
  void keysInAnyScriptAreSpreadOut() {
    assertThat(Stream.of("Москва", "Киев", "Αθήνα", "東京", "大阪").map(key -> KeyHash.of(0, key)))
        .doesNotHaveDuplicates();
  }
}
