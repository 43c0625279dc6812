package dev.tenon.connector.file.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.connector.file.PartsFolder;
import dev.tenon.format.address.Address;
import dev.tenon.format.address.LocalAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker may die at any point of a step, which another then takes again. */
class RemoteFileSwapTest {
  @TempDir Path folder;

  @Test
  void eachStepCanBeTakenTwice() throws IOException {
    Path target = Files.createDirectory(folder.resolve("t.csv"));
    Files.writeString(target.resolve("part-00000.csv"), "old");
    RemoteFileSwap swap = withParts(target, "a", "b");

    swap.put(2);
    swap.put(2);
    assertThat(contents(target)).containsExactly("a", "b");

    swap.undo();
    swap.undo();
    assertThat(contents(target)).containsExactly("old");
  }

  @Test
  void aFolderThatWasRenamedInPartIsCompleted() throws IOException {
    Path target = folder.resolve("t.csv");
    RemoteFileSwap swap = withParts(target, "a", "b", "c");
    Path fresh = swap.aside().path().resolve("new");
    Files.createDirectory(target);
    Files.move(fresh.resolve("part-00000.csv"), target.resolve("part-00000.csv"));
    Files.copy(fresh.resolve("part-00001.csv"), target.resolve("part-00001.csv"));

    swap.put(3);
    swap.put(3);

    assertThat(contents(target)).containsExactly("a", "b", "c");
  }

  private static RemoteFileSwap withParts(Path target, String... texts) throws IOException {
    RemoteFileSwap swap =
        RemoteFileSwap.plan(new LocalAddress(target), "t.csv/", PartsFolder.of("t.csv/"));
    swap.begin();
    for (int index = 0; index < texts.length; index++) {
      Address file = swap.aside().freshChild();
      Files.writeString(file.path(), texts[index]);
      swap.add(file, index);
      swap.add(file, index);
    }
    return swap;
  }

  private static List<String> contents(Path parts) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Address part : PartsFolder.of("t.csv/").parts(new LocalAddress(parts))) {
      texts.add(Files.readString(part.path()));
    }
    return texts;
  }
}
