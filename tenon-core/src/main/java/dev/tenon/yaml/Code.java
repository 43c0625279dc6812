package dev.tenon.yaml;

/** An expression or a query. Its parameters are left in place, to become one literal each. */
public record Code(Text text, Parameters parameters) {}
