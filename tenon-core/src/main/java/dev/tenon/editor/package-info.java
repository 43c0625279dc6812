/** Answers an editor's questions about a pipeline that is not finished. */
@NullMarked
package dev.tenon.editor;

import org.jspecify.annotations.NullMarked;
