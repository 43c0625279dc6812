package dev.tenon.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExampleTest extends OnBroker {

  @Test
  void theLiveClickstreamIsFedAndEnriched() throws Exception {
    ProcessBuilder demo =
        new ProcessBuilder("../examples/live-clickstream/demo", "2").redirectErrorStream(true);
    demo.environment().put("KAFKA", BROKER.address());
    Process process = demo.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).contains("user_plan,user_country", "/item/0,pro,DE", "/item/3,,");
  }
}
