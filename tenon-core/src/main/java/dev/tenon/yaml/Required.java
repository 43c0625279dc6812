package dev.tenon.yaml;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an option that must be given. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Required {}
