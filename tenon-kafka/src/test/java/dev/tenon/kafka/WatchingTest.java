package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.ledger.InputAccount;
import dev.tenon.run.Flow;
import dev.tenon.run.Outcome;
import dev.tenon.run.Pipeline;
import dev.tenon.run.Pipelines;
import dev.tenon.run.RunOption;
import dev.tenon.run.Watch;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WatchingTest extends OnBroker {
  private final List<Outcome> outcomes = new CopyOnWriteArrayList<>();

  private Watch watch() {
    return Pipelines.at(file()).with(settings()).watch(Set.of(), outcomes::add);
  }

  private Flow awaitFlow(Watch watch, Predicate<Flow> reached) {
    Patience.until(
        () -> {
          assertThat(outcomes).allMatch(Outcome::isSound);
          return watch.flows().values().stream().anyMatch(reached);
        });
    return watch.flows().get(file());
  }

  @Test
  void takesABacklogInBatchesAfterReadingItsReferenceToTheEnd() {
    topic = newTopic(3);
    TestTopic users = newTopic(1);
    users.sendMany(90, 1, user -> "{\"id\":" + user + ",\"plan\":\"p" + user + "\"}");
    topic.sendMany(100, 3, click -> "{\"id\":" + (99 - click) + "}");
    pipeline(
        clicks("batch_size: 30"),
        "users: {read: " + at(users) + ", incremental: true, batch_size: 1}",
        "enriched: {lookup: users, from: clicks, on: id}",
        APPEND);
    try (Watch watch = watch()) {
      Flow flow = awaitFlow(watch, each -> each.messages() == 190);
      assertThat(flow.lag()).isZero();
      assertThat(flow.increments()).isEqualTo(4);
      assertThat(flow.total().step("enriched").input("clicks").matched()).isEqualTo(90);
      assertThat(flow.total().step("enriched").input("clicks").unmatched()).isEqualTo(10);
      assertThat(flow.total().step("users").rows()).isEqualTo(90);
    }
    assertThat(outcomes).extracting(each -> each.flow().lag()).containsExactly(70L, 40L, 10L, 0L);
    assertThat(result()).hasSize(101).contains("89,p89", "90,");
  }

  @Test
  void aLargeReferenceGivesWhatItDoesInBatchAndIsRefreshed() {
    String filler =
        IntStream.range(2000, 22_000)
            .mapToObj(id -> id + ",filler\n")
            .collect(Collectors.joining());
    write(
        "users.csv",
        "id,plan\n007,bond\n1500,\"a,\"\"b\"\"\"\nCaf\u00e9  Noir,dark\n,nobody\n" + filler);
    pipeline("users: {read: users.csv}", "stored: {write: 'dataset:test/users'}").run();
    topic.send(
        "{'id':'7.0'}",
        "{'id':'1.5e3'}",
        "{'id':' CAFE\u0301\u00a0noir'}",
        "{'id':'70'}",
        "{'id':null}");
    String lookup = "enriched: {lookup: users, from: clicks, on: id, match: loose}";
    Pipeline batch =
        pipeline("clicks: {read: " + at(topic) + "}", "users: {read: users.csv}", lookup);
    List<String> expected = lines(batch.show("enriched"));
    InputAccount account = batch.run().step("enriched").input("users");
    assertThat(expected).contains("7.0,bond").anyMatch(line -> line.endsWith("dark"));
    for (String users : List.of("'dataset:test/users'", "users.csv")) {
      pipeline(clicks(""), "users: {read: " + users + "}", lookup, APPEND);
      try (Watch watch =
          Pipelines.at(file()).with(settings()).watch(Set.of(RunOption.RESET), outcomes::add)) {
        Flow flow = awaitFlow(watch, each -> each.messages() == 5);
        assertThat(result()).isEqualTo(expected);
        assertThat(flow.total().step("enriched").input("users")).isEqualTo(account);
        if (users.equals("users.csv")) {
          write("users.csv", "id,plan\n007,retired\n" + filler);
          topic.send("{'id':'7'}");
          awaitFlow(watch, each -> each.messages() == 6);
          assertThat(result()).last().isEqualTo("7,retired");
        }
      }
    }
  }

  @Test
  void heldRowsSurviveARestartAndGoOnceTheStreamIsIdle() {
    TestTopic users = newTopic(1);
    users.send("{'id':1,'at':'2024-01-01 00:00:00','plan':'free'}");
    topic.send("{'id':1,'at':'2024-01-01 09:00:00'}");
    Pipeline pipeline =
        pipeline(
            clicks(""),
            "users: {read: " + at(users) + ", incremental: true}",
            "enriched: {lookup: users, from: clicks, on: id, time: at, wait: 1s}",
            APPEND);
    assertThat(pipeline.run().step("enriched").input("clicks").held()).isEqualTo(1);
    users.send("{'id':1,'at':'2024-01-01 08:59:59','plan':'late'}");
    try (Watch watch = watch()) {
      Flow flow =
          awaitFlow(
              watch, each -> each.increments() > 0 && each.total().step("result").rows() == 1);
      assertThat(flow.total().step("enriched").input("clicks").rows()).isEqualTo(1);
    }
    assertThat(result()).containsExactly("id,at,plan", "1,2024-01-01 09:00:00,late");
  }

  @Test
  void namesABrokerThatIsDownAndGoesOnWhenItIsBack() {
    TestTopic out = newTopic(1);
    topic.send("{'n':1}");
    connected(
        "kafka: '" + BROKER.address() + "', default.api.timeout.ms: 4000",
        clicks(""),
        APPEND,
        "out: {write: " + at(out) + "}");
    try (Watch watch = watch()) {
      Patience.until(() -> watch.flows().values().stream().anyMatch(flow -> flow.messages() == 1));
      BROKER.stop();
      try {
        Patience.until(() -> outcomes.toString().contains("the broker does not answer"));
      } finally {
        BROKER.start();
      }
      topic.send("{'n':2}");
      Patience.until(() -> result().size() > 2 && out.committed().size() > 1);
    }
    assertThat(result()).containsExactly("n", "1", "2");
    assertThat(out.committed()).containsExactly("{\"n\":1}", "{\"n\":2}");
  }
}
