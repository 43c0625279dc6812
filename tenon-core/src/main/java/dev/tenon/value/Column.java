package dev.tenon.value;

/** A column as a source gives it or an output takes it. */
public record Column(String name, Type type) {}
