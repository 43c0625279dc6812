package dev.tenon.plan;

import org.jspecify.annotations.Nullable;

/** The options of a {@code write}, as the user typed them. The writer checks their values. */
public record WriteOptions(
    String location, @Nullable String sheet, @Nullable String separator, boolean keepFormulas) {}
