package dev.tenon.docs;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReferenceDocsTest {

  @Test
  void stepsAreCurrent() throws IOException {
    Checkout.expect(Path.of("docs/steps.md"), StepsPage.text());
  }

  @Test
  void functionsAreCurrent() throws IOException {
    Checkout.expect(Path.of("docs/functions.md"), FunctionsPage.text());
  }

  @Test
  void schemaIsCurrent() throws IOException {
    Checkout.expect(Path.of("docs/pipeline.schema.json"), PipelineSchema.text());
  }
}
