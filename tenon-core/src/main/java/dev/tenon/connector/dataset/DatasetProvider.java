package dev.tenon.connector.dataset;

import dev.tenon.connector.Ability;
import dev.tenon.connector.Connector;
import dev.tenon.connector.LocationProvider;
import dev.tenon.option.ReadOptions;
import java.nio.file.Path;
import java.util.Set;

/** Locations such as {@code dataset:shop/prices} and {@code dataset:shop/prices@3}. */
public final class DatasetProvider implements LocationProvider {
  @Override
  public String scheme() {
    return "dataset";
  }

  @Override
  public String description() {
    return "a dataset";
  }

  @Override
  public Set<String> readOptions() {
    return Set.of();
  }

  @Override
  public String optionAdvice(String option) {
    return "remove it: a dataset stays as it was written, and a convert step can rename and retype them";
  }

  @Override
  public Set<Ability> abilities() {
    return Set.of(Ability.IN_STORE);
  }

  @Override
  public boolean wouldRead(Path folder, ReadOptions read, String output) {
    return sharesFingerprint(read.location(), output);
  }

  @Override
  public boolean sharesFingerprint(String read, String output) {
    return read.replaceFirst("@\\d+$", "").equals(output);
  }

  @Override
  public Connector connect(Connector.Context context) {
    return new DatasetConnector(context);
  }
}
