package dev.tenon.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StudioTest extends OnBroker {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http = HttpClient.newHttpClient();
  private URI address;

  @Test
  void listsTopicsAndShowsAStreamsPaceAndRunningLedger() throws IOException {
    topic.sendMany(100, 1, click -> "{\"id\":" + click + "}");
    pipeline(clicks("batch_size: 30"), APPEND);
    try (WatchProcess studio =
        new WatchProcess(
            folder, BROKER.address(), List.of("studio", folder.toString(), "--no-open"))) {
      studio.awaitOutput("Ctrl-C stops it");
      address = URI.create(studio.output().replaceAll("(?s).*(http://\\S+token=\\S+).*", "$1"));

      Map<String, String> draft =
          Map.of("path", "stream.yaml", "text", Files.readString(file()), "connection", "events");
      assertThat(send("POST", "tables", draft).get("locations"))
          .extracting(JsonNode::asText)
          .contains("kafka:events/" + topic.name());

      send("POST", "job", Map.of("path", "stream.yaml", "watch", true));
      Patience.until(() -> job().at("/pace/messages").asLong() == 100);
      JsonNode job = job();
      assertThat(job.at("/pace/lag").asText()).isEqualTo("0");
      assertThat(job.at("/steps/clicks/rows").asLong()).isEqualTo(100);
      assertThat(job.get("summary").asText()).contains("100 rows");
    }
  }

  private JsonNode job() {
    return send("GET", "job?path=stream.yaml", Map.of());
  }

  private JsonNode send(String method, String path, Object body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(address.resolve("/api/" + path))
              .header("Authorization", "Bearer " + address.getQuery().substring("token=".length()))
              .method(method, HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
              .build();
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      return JSON.readTree(response.body());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
