/**
 * Reads YAML with positions, and binds it to records.
 *
 * <pre>
 * Document -> YamlReader -> Node -> Binder -> a step's record
 * </pre>
 *
 * <p>Every node keeps its {@link Span}, so a problem can point at the text. A record's components
 * are its options: the binder, the reference and the JSON Schema all read the same record, and so
 * cannot disagree.
 */
@NullMarked
package dev.tenon.yaml;

import org.jspecify.annotations.NullMarked;
