package dev.tenon.yaml;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What the reference, the JSON Schema and the forms say of a step or an option. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Doc {
  String value();
}
